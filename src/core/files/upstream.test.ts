import { describe, expect, it } from 'vitest';
import { draftWith, NOTES, NOTES_XML, Review } from '../../../tests/support/fixtures';
import { MemoryStore } from '../../../tests/support/memory-store';
import { locate, NOTES_PROJECT } from '../../../tests/support/projects';
import { evidenceOf } from '../evidence/attachments';
import { jsonBytes, textBytes } from '../text';
import { recordAgentAction } from './agent-folder';
import { readHistory } from './event-log';
import { MemoryTree } from './file-tree';
import { adoptSession } from './intake';
import { syncFolder, takeOver } from './page-folder';
import { readFolder, readFolders } from './read-folder';
import { writeFolder } from './write-folder';

const DIR = '.fixthis/feedback-sessions/review-1';
const jsonAt = (tree, path) => JSON.parse(Buffer.from(tree.files.get(path)).toString());

// What FixThis 1.5 accepts, stated apart from our schemas. `!` is required, and `=` lists an enum.
const CONFIDENCE = '=HIGH|MEDIUM|LOW|NONE';
const RECT = 'left! top! right! bottom!';
const NODE =
  'uid! composeNodeId! rootIndex! treeKind!=MERGED|UNMERGED boundsInWindow! text editableText contentDescription role testTag stateDescription selected enabled actions isPassword isSensitive path rawProperties';
const SHOT = 'fullPath cropPath desktopFullPath desktopCropPath width height captureFailedReason';
const SHAPES = {
  session:
    'sessionId! packageName! projectRoot! createdAtEpochMillis! updatedAtEpochMillis! schemaVersion status=active|ready_for_agent|closed nextItemSequenceNumber screens items handoffBatches runtimeEvidence runtimeEvidencePolicy=auto_on_handoff|manual|off',
  screens:
    'screenId! capturedAtEpochMillis! displayName! activityName screenshot roots sourceIndexAvailable errors orientation widthPx heightPx densityDpi windowMode systemUiVisible systemUiKind fingerprint',
  roots: 'rootIndex! boundsInWindow! mergedNodes unmergedNodes',
  ...{ mergedNodes: NODE, unmergedNodes: NODE, selectedNode: NODE, nearbyNodes: NODE },
  ...{ boundsInWindow: RECT, screenshot: SHOT, screenshotCrop: SHOT },
  items:
    'itemId! screenId! createdAtEpochMillis! updatedAtEpochMillis! target! comment! delivery=draft|sent status=open|ready|in_progress|resolved|needs_clarification|wont_fix severity=high|med|low label selectedNode nearbyNodes sourceCandidates editSurfaceCandidates screenshotCrop sequenceNumber clientWorkspaceId clientDraftItemId handoffBatchId sentAtEpochMillis lastHandedOffAtEpochMillis agentSummary targetEvidence targetReliability runtimeEvidenceIds',
  target: 'type!=semantics_node|visual_area nodeUid boundsInWindow!',
  handoffBatches: 'batchId! sequenceNumber! createdAtEpochMillis! itemIds! markdownSnapshot',
  sourceCandidates: `file! score! confidence!${CONFIDENCE} repoFile line matchedTerms matchReasons ranking scoreMargin evidenceStrength=STRONG|MEDIUM|WEAK riskFlags=AMBIGUOUS|SHARED_COMPONENT|AREA_SELECTION|TEXT_ONLY|NEARBY_ONLY|ACTIVITY_ONLY|ARBITRARY_LITERAL|LEGACY_FALLBACK caution stale staleReason ownerComposable callSites`,
  editSurfaceCandidates: `kind!=CONTAINER_COLOR|TEXT_COLOR|TYPOGRAPHY|SPACING|CHIP_COLOR|COMPONENT_RENDERER|UNKNOWN file! confidence!${CONFIDENCE} repoFile line note confidenceBasis role=CALL_SITE|COMPONENT_DEFINITION|COPY_OR_DATA|LAYOUT_OR_STYLE|VISUAL_AREA|INTEROP_RISK reasons=STYLE_INTENT|LAYOUT_INTENT|TYPOGRAPHY_INTENT|TARGET_OWNER|SELECTED_TEXT_RENDERER|COMPONENT_DEFINITION|CALL_SITE|LIST_ITEM_SPACING|COMPONENT_CONTAINER`,
  targetEvidence:
    'identityHint occurrence sourceInterpretation evidenceQuality=BASIC|STRUCTURED screenshotKinds warnings',
  identityHint:
    'composableNameHint variantHint stableLabel source=NONE|TEST_TAG_CONVENTION|SEMANTICS confidence=HIGH|MEDIUM|LOW',
  occurrence: 'basis signature! count! selectedOrdinal!',
  signature: 'type!=IDENTITY_HINT|TEST_TAG|ROLE_PLUS_TEXT|ROLE_PLUS_CONTENT_DESCRIPTION value!',
  sourceInterpretation: 'topCandidate reasonSummary caution',
  topCandidate: `file! line confidence!${CONFIDENCE}`,
  targetReliability:
    'confidence=HIGH|MEDIUM|LOW|UNKNOWN reasons=STRICT_COMPOSABLE_IDENTITY|MEANINGFUL_COMPOSE_NODE|STRONG_SOURCE_CANDIDATE|MEDIUM_SOURCE_CANDIDATE|VISUAL_AREA_SELECTION|LEGACY_OR_MISSING_EVIDENCE|REDACTED_TEXT_REDUCED_EVIDENCE warnings=VISUAL_AREA_ONLY|NO_MEANINGFUL_COMPOSE_TARGET|POSSIBLE_VIEW_INTEROP|LOW_SOURCE_CANDIDATE_MARGIN|SOURCE_INDEX_STALE|SCREEN_FINGERPRINT_MISMATCH_FORCED|SCREEN_FINGERPRINT_UNAVAILABLE|SENSITIVE_TEXT_REDACTED',
  runtimeEvidence:
    'evidenceId! type!=logcat_window|frame_summary|memory_summary|trace_artifact capturedAtEpochMillis! packageName! summary! trigger=handoff_auto|console_manual|mcp_manual|manual_attachment status=complete|partial|failed|unsupported proximity=near|delayed|stale deviceSerial timeRangeEpochMillis artifactPath captureCommand captureId screenCapturedAtEpochMillis captureStartedAtEpochMillis captureCompletedAtEpochMillis warnings=capture_deferred|sensitive_logs_possible|artifact_missing|output_truncated|redaction_applied|process_restarted|context_changed|stale_window|cumulative_not_windowed|timestamp_filter_unsupported|pid_filter_unsupported failureReason=device_unavailable|device_changed|package_unavailable|process_not_running|collector_unsupported|permission_denied|capture_timeout|context_changed|artifact_write_failed|quota_exceeded|artifact_missing',
  timeRangeEpochMillis: 'startEpochMillis! endEpochMillis!',
  event: 'version eventId! sequenceNumber! epochMillis! actor! type! payload! parentEventId',
  checkpoint:
    'schemaVersion!=1 sessionId! compactedThroughSequenceNumber! snapshotUpdatedAtEpochMillis! createdAtEpochMillis!',
};

function check(shape, value, met) {
  met.add(shape);
  const fields = SHAPES[shape].split(' ').map((field) => /(\w+)(!)?(?:=(.*))?/.exec(field));
  expect(fields.map(([, name]) => name)).toEqual(expect.arrayContaining(Object.keys(value)));
  for (const [, name, required, tokens] of fields) {
    if (required) expect(value, `${shape}.${name}`).toHaveProperty(name);
    for (const each of name in value ? [value[name]].flat() : []) {
      expect(each, `${shape}.${name}`).not.toBeNull();
      if (tokens) expect(tokens.split('|')).toContain(String(each));
      if (name.endsWith('Millis') && !(name in SHAPES)) expect(Number.isInteger(each)).toBe(true);
      if (name in SHAPES) check(name, each, met);
    }
  }
}

it('writes every field that upstream requires, and no field or enum value that it lacks', async () => {
  const pins = [NOTES.save, NOTES.field, NOTES.blank, [9, 9, 99, 99]].map((at) => [
    at,
    'Make it red',
  ]);
  const review = new Review().save(draftWith(pins), 'forced');
  const [{ itemId }, second] = review.items;
  const { findings } = await locate(NOTES_PROJECT, NOTES_XML, NOTES.save, {
    comment: 'Make it red',
  });
  const readings = [
    { type: 'logcat_window', text: 'token=1', summary: 'a', warnings: [], sinceEpochMillis: 1 },
    { type: 'frame_summary', summary: 'b', warnings: [], failureReason: 'collector_unsupported' },
  ];
  let ids = 0;
  const { attachments } = evidenceOf(
    { startedAt: 1, completedAt: 2, before: { pid: 1 }, after: { pid: 2 }, readings },
    {
      sessionId: 'review-1',
      packageName: 'a',
      screen: review.session.screens[0],
      itemIds: [itemId],
      trigger: 'handoff_auto',
      usedBytes: 0,
      newId: () => `e${ids++}`,
    },
  );
  review
    .change('web.sourceItem', { itemId, findings })
    .change('web.attachEvidence', { itemIds: [itemId], attachments })
    .send();
  const tree = new MemoryTree();
  await writeFolder(tree, review.contents, { owner: 'page' });
  await recordAgentAction(
    tree,
    { sessionId: 'review-1', itemId },
    { kind: 'reply', text: 'Hello' },
    9,
  );
  await recordAgentAction(
    tree,
    { sessionId: 'review-1', itemId: second.itemId },
    { kind: 'outcome', status: 'wont_fix' },
    9,
  );
  await syncFolder(tree, review.contents, { owner: 'page', root: '/project' });

  const met = new Set();
  const session = jsonAt(tree, `${DIR}/session.json`);
  check('session', session, met);
  check('checkpoint', jsonAt(tree, `${DIR}/events/checkpoint.json`), met);
  for (const path of tree.files.keys())
    if (path.endsWith('.jsonl')) check('event', jsonAt(tree, path), met);
  expect([...met].sort()).toEqual(Object.keys(SHAPES).sort());
  expect(session).toMatchObject({
    projectRoot: '/project',
    screens: [{ screenshot: { desktopFullPath: expect.stringMatching(`^/project/${DIR}/`) } }],
  });
  expect(jsonAt(tree, '.fixthis/feedback-sessions/index.json').sessions).toMatchObject([
    { itemsCount: 4, unresolvedItemsCount: 3 },
  ]);
});

describe('a folder that upstream wrote', () => {
  const item = (itemId, more) => ({
    itemId,
    screenId: 's',
    createdAtEpochMillis: 1,
    updatedAtEpochMillis: 1,
    comment: itemId,
    target: { type: 'visual_area', boundsInWindow: { left: 0, top: 0, right: 1, bottom: 1 } },
    ...more,
  });
  const event = (tree, sequenceNumber, type, payload) =>
    tree.write(
      `${DIR}/events/0000000009000-${String(sequenceNumber).padStart(10, '0')}.jsonl`,
      jsonBytes({
        eventId: `u${sequenceNumber}`,
        sequenceNumber,
        epochMillis: 9000,
        actor: 'mcp',
        type,
        payload,
        parentEventId: null,
      }),
    );

  async function folder(more) {
    const tree = new MemoryTree();
    await tree.write(
      `${DIR}/session.json`,
      jsonBytes({
        sessionId: 'review-1',
        packageName: 'a',
        projectRoot: '/p',
        createdAtEpochMillis: 1,
        updatedAtEpochMillis: 1,
        ...more,
      }),
    );
    return tree;
  }

  it('decodes a legacy session with the schema’s defaults', async () => {
    const runtimeEvidence = [
      {
        evidenceId: 'e',
        type: 'frame_summary',
        capturedAtEpochMillis: 1,
        packageName: 'a',
        summary: '',
      },
    ];
    const { session } = await readFolder(
      await folder({ items: [item('a', { sequenceNumber: 7, label: null })], runtimeEvidence }),
      'review-1',
    );
    expect(session).toMatchObject({
      runtimeEvidencePolicy: 'manual',
      nextItemSequenceNumber: 8,
      items: [{ delivery: 'draft', status: 'open', severity: 'med', editSurfaceCandidates: [] }],
      runtimeEvidence: [{ status: 'complete', trigger: 'manual_attachment' }],
    });
  });

  it.each(['{', '{"schemaVersion":"1"}'])(
    'applies no event behind the corrupt checkpoint %s',
    async (checkpoint) => {
      const tree = await folder({ items: [item('a', { status: 'resolved' })] });
      await event(tree, 0, 'updateDraftItem', { items: [item('a')] });
      await tree.write(`${DIR}/events/checkpoint.json`, textBytes(checkpoint));
      const { folders, skipped } = await readFolders(tree);
      expect([folders[0].session.items[0].status, skipped.length]).toEqual(['resolved', 1]);
    },
  );

  it('is left alone by a page until it is taken over, and then keeps its events', async () => {
    const tree = await folder();
    await event(tree, 0, 'addItem', { item: item('a') });
    const before = new Map(tree.files);
    const store = new MemoryStore();
    expect((await syncFolder(tree, new Review().contents, { owner: 'page' })).owner).toBe(
      'upstream',
    );
    expect(tree.files).toEqual(before);
    await takeOver(tree, 'review-1', { owner: 'page' }, (theirs) =>
      adoptSession(store, theirs).then(() => store.load('review-1')),
    );
    expect(await readFolder(tree, 'review-1')).toMatchObject({
      owner: 'page',
      session: { items: [{ itemId: 'a' }] },
    });
    expect((await readHistory(tree, 'review-1')).map(({ type }) => type)).toEqual(['addItem']);
  });

  it('gives a page the claim that upstream’s server added to the page’s own folder', async () => {
    const review = new Review().write([NOTES.save, 'Bigger']).send();
    const tree = new MemoryTree();
    await writeFolder(tree, review.contents, { owner: 'page' });
    await event(tree, review.events.length, 'claimFeedback', {
      items: [{ ...jsonAt(tree, `${DIR}/session.json`).items[0], status: 'in_progress' }],
    });
    const { ahead } = await syncFolder(tree, review.contents, { owner: 'page' });
    expect(ahead.session.items).toMatchObject([
      { status: 'in_progress', tap: review.items[0].tap },
    ]);
  });
});

it('archives all but the newest events, and writes nothing when nothing changed', async () => {
  const review = new Review().write([NOTES.save, 'Secret']).write([NOTES.share, 'Kept']).send();
  const tree = new MemoryTree();
  const write = () => writeFolder(tree, review.contents, { owner: 'page', liveEvents: 2 });
  await write();
  review.change('web.deleteItem', { itemId: review.items[0].itemId });
  await write();
  expect([
    (await tree.list(`${DIR}/events/archive`)).length,
    (await readHistory(tree, 'review-1')).length,
  ]).toEqual([5, 7]);
  expect(Buffer.concat([...tree.files.values()]).includes('Secret')).toBe(false);
  tree.write = (path) => expect.unreachable(path);
  await write();
});
