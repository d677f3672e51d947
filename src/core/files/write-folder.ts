import { RuleError } from '../errors';
import { compactMarkdown } from '../handoff/compact';
import { scrubEvents } from '../privacy/scrub';
import { mapConcurrently } from '../queue';
import { WebChange, type Checkpoint, type SessionEvent } from '../schema/event';
import type { Session } from '../schema/session';
import { SHIM_OWNER } from '../schema/web';
import { withAgentRecords } from '../session/agent-records';
import { picturesOf } from '../picture/attached';
import { removesContent } from '../session/events';
import * as layout from '../session/layout';
import { jsonBytes, textBytes } from '../text';
import { archiveOldEvents, listEvents, LIVE_EVENTS } from './event-log';
import { bytesOf, unlessDamaged, writeIfChanged, type FileTree } from './file-tree';
import { snapshotOf, updateIndex, webFileOf } from './projections';
import { readCheckpoint, readOwner, type SessionContents } from './read-folder';
import { mergeRecords, type RecordCache } from './record-files';

export interface Writer {
  owner: string;
  /** The previous owner, in a take-over. */
  replaces?: string;
  /** The project's absolute path. Without it, paths are written relative to the project. */
  root?: string;
  liveEvents?: number;
  cache?: RecordCache;
  /** Called before the write if the folder is missing, or has lost what an earlier write put there. */
  onMissing?(): void;
}

export const NOT_THE_OWNER = 'NOT_THE_OWNER';
/** Chromium has Safe Browsing check each `.jsonl` file that a page writes, which can take seconds. */
const EVENTS_AT_ONCE = 48;

async function assertOwner(
  tree: FileTree,
  sessionId: string,
  { owner, replaces }: Writer,
): Promise<void> {
  const current = (await readOwner(tree, sessionId)) ?? owner;
  if (current === owner || current === replaces) return;
  throw new RuleError(NOT_THE_OWNER, 'Something else has just taken this session over. Try again.');
}

export async function ignoreInGit(tree: FileTree): Promise<void> {
  const path = `${layout.FIXTHIS_DIR}/.gitignore`;
  if (!(await tree.stat(path))?.size) await tree.write(path, textBytes('*\n'));
}

interface Affected {
  deletes: boolean;
  /** The items that were moved or reworded, and the screens that were covered. */
  itemIds: Set<string>;
  screenIds: Set<string>;
}

/** Which existing files are outdated by the events since the last complete write. */
function affectedBy(fresh: SessionEvent[]): Affected {
  const itemIds = new Set<string>();
  const screenIds = new Set<string>();
  for (const { type, payload } of fresh.flatMap((event) =>
    event.type === 'web.addScreen' ? [] : (WebChange.safeParse(event).data ?? []),
  )) {
    if (type === 'web.putItem') itemIds.add(payload.item.itemId);
    if (type === 'web.editItem' || type === 'web.keepComment') itemIds.add(payload.itemId);
    if (type === 'web.coverScreen') screenIds.add(payload.screenId);
  }
  return { deletes: fresh.some(({ type }) => removesContent(type)), itemIds, screenIds };
}

async function writeArtifacts(
  tree: FileTree,
  { session, artifacts }: SessionContents,
  { deletes, itemIds, screenIds }: Affected,
): Promise<void> {
  // Any other artifact never changes, so its size tells whether it is there.
  const redrawn = new Set([
    ...[...screenIds].map(layout.screenPicture),
    ...session.items
      .filter(({ itemId, screenId }) => itemIds.has(itemId) || screenIds.has(screenId))
      .map(layout.itemCrop),
    ...session.items
      .flatMap(picturesOf)
      .filter(({ covers }) => deletes && covers)
      .map(layout.attachedPicture),
  ]);
  for (const key of layout.artifactsOf(session)) {
    const blob = artifacts.get(key);
    const path = layout.artifactPath(session.sessionId, key);
    if (blob && (redrawn.has(key) || (await tree.stat(path))?.size !== blob.size)) {
      await writeIfChanged(tree, path, await bytesOf(blob));
    }
  }
}

async function writeBatches(tree: FileTree, session: Session, rewrites: boolean): Promise<void> {
  for (const batch of session.handoffBatches) {
    const path = `${layout.sessionDir(session.sessionId)}/${layout.batchFile(batch)}`;
    if (!rewrites && (await tree.stat(path))?.size) continue;
    const itemIds = new Set(batch.itemIds);
    const items = session.items.filter(({ itemId }) => itemIds.has(itemId));
    await writeIfChanged(
      tree,
      path,
      textBytes(batch.markdownSnapshot ?? compactMarkdown({ ...session, items }, { mcp: true })),
    );
  }
}

async function removeOthers(
  tree: FileTree,
  dir: string,
  keep: (name: string) => boolean,
): Promise<void> {
  for (const name of await tree.list(dir)) if (!keep(name)) await tree.remove(`${dir}/${name}`);
}

/** Removes what an earlier write left of screens, items, pictures and batches since deleted. */
async function removeDeleted(tree: FileTree, session: Session): Promise<void> {
  const dir = layout.sessionDir(session.sessionId);
  const artifacts = new Set(layout.artifactsOf(session));
  const screens = new Set(session.screens.map((screen) => screen.screenId));
  await removeOthers(tree, `${dir}/${layout.SCREENS_DIR}`, (name) => screens.has(name));
  for (const screenId of screens) {
    const folder = `${layout.SCREENS_DIR}/${screenId}`;
    await removeOthers(tree, `${dir}/${folder}`, (name) => artifacts.has(`${folder}/${name}`));
  }
  await removeOthers(tree, `${dir}/${layout.ATTACHED_DIR}`, (name) =>
    artifacts.has(`${layout.ATTACHED_DIR}/${name}`),
  );
  const handoffs = new Set(session.handoffBatches.map(layout.batchFile));
  await removeOthers(tree, dir, (name) => !/^handoff-\d+\.md$/.test(name) || handoffs.has(name));
}

/**
 * Brings a session's folder up to date, and touches only what differs. The order makes every prefix
 * of the writes readable: artifacts and events, the projections, and last the checkpoint.
 */
export async function writeFolder(
  tree: FileTree,
  contents: SessionContents,
  writer: Writer,
): Promise<void> {
  const { session: own, events: history, records, artifacts } = contents;
  const { sessionId } = own;
  const dir = layout.sessionDir(sessionId);
  const session = layout.asWritten(withAgentRecords(own, records), writer.root, (key) =>
    artifacts.has(key),
  );
  const put = (file: string, value: unknown): Promise<void> =>
    writeIfChanged(tree, `${dir}/${file}`, jsonBytes(value));
  const checkpoint = (through: number): Checkpoint => ({
    schemaVersion: 1,
    sessionId,
    compactedThroughSequenceNumber: through,
    snapshotUpdatedAtEpochMillis: session.updatedAtEpochMillis,
    createdAtEpochMillis: session.updatedAtEpochMillis,
  });

  await assertOwner(tree, sessionId, writer);
  await ignoreInGit(tree);
  const isNew = !(await tree.stat(`${dir}/${layout.SESSION_FILE}`))?.size;
  if (isNew) {
    await put(layout.WEB_FILE, webFileOf(session, writer.owner));
    await put(layout.CHECKPOINT_FILE, checkpoint(-1));
  }
  const covered = (await readCheckpoint(tree, sessionId).catch(unlessDamaged)) ?? -1;
  const onDisk = await listEvents(tree, sessionId);
  const isFresh = (event: SessionEvent): boolean =>
    event.sequenceNumber > covered || !onDisk.has(layout.eventName(event));
  const affected = affectedBy(history.filter(isFresh));
  const { deletes, itemIds } = affected;
  const events = scrubEvents(history, own);
  const writeEvent = (event: SessionEvent): Promise<void> => {
    const name = layout.eventName(event);
    return writeIfChanged(
      tree,
      onDisk.get(name) ?? `${dir}/${layout.EVENTS_DIR}/${name}`,
      jsonBytes(event),
    );
  };

  const names = new Set(events.map(layout.eventName));
  // A write that a deletion overtakes brings back its last files, but not the oldest event.
  const [oldest = ''] = names;
  if (isNew || (!onDisk.has(oldest) && [...onDisk.keys()].every((name) => names.has(name))))
    writer.onMissing?.();

  await writeArtifacts(tree, contents, affected);
  // A former owner's last write can land after a take-over. That page still has it.
  for (const [name, path] of onDisk) if (!names.has(name)) await tree.remove(path);
  const writtenByUpstream = (event: SessionEvent, at: number): boolean =>
    history[at]?.type.startsWith('web.') === false && onDisk.has(layout.eventName(event));
  await mapConcurrently(
    events.filter((event, at) => isFresh(event) && !writtenByUpstream(event, at)),
    EVENTS_AT_ONCE,
    writeEvent,
  );
  await mergeRecords(tree, session, records, {
    racing: !isNew && writer.owner !== SHIM_OWNER,
    cache: writer.cache,
  });
  await writeBatches(tree, session, deletes || itemIds.size > 0);

  await assertOwner(tree, sessionId, writer);
  await put(layout.WEB_FILE, webFileOf(session, writer.owner));
  await put(layout.SESSION_FILE, snapshotOf(session));

  // Earlier events still quote what has since been deleted or reworded.
  const quotes = ({ type, payload }: SessionEvent): boolean =>
    /^web\.(putItem|editItem|send)$/.test(type) &&
    [...itemIds].some((id) => JSON.stringify(payload).includes(id));
  await mapConcurrently(
    events.filter((event) => !isFresh(event) && (deletes || quotes(event))),
    EVENTS_AT_ONCE,
    writeEvent,
  );
  if (deletes) await removeDeleted(tree, session);
  const captures = new Set(session.runtimeEvidence.map(({ captureId }) => captureId));
  await removeOthers(tree, layout.evidenceDir(sessionId), (name) => captures.has(name));

  await put(layout.CHECKPOINT_FILE, checkpoint(events.at(-1)?.sequenceNumber ?? -1));
  await archiveOldEvents(tree, sessionId, events, writer.liveEvents ?? LIVE_EVENTS);
  await updateIndex(tree, session);
}

/** Removes a session, with its evidence, from a folder that `owner` holds. */
export async function removeFolder(
  tree: FileTree,
  sessionId: string,
  owner: string,
): Promise<void> {
  if ((await readOwner(tree, sessionId)) !== owner) return;
  for (const path of [
    `${layout.sessionDir(sessionId)}/${layout.SESSION_FILE}`,
    layout.evidenceDir(sessionId),
    layout.sessionDir(sessionId),
  ])
    await tree.remove(path);
  await updateIndex(tree);
}
