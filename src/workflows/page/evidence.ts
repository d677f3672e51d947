import { RuleError } from '../../core/errors';
import { evidenceOf, failed, resultOf, skipped } from '../../core/evidence/attachments';
import { blobOf } from '../../core/files/file-tree';
import { groupBy } from '../../core/lists';
import type { DraftWorkspace } from '../../core/schema/draft';
import type { Item } from '../../core/schema/item';
import type {
  Attachment,
  EvidenceCaptureResult,
  EvidencePreset,
} from '../../core/schema/runtime-evidence';
import type { Session } from '../../core/schema/session';
import { mixesDemo } from '../../core/session/demo';
import { findItem, findScreen, itemsToSend } from '../../core/session/session';
import type { Ports } from './ports';

export interface EvidenceOrder {
  sessionId: string;
  /** Items of one screen. */
  itemIds: string[];
  preset: EvidencePreset;
  trigger: Attachment['trigger'];
  signal?: AbortSignal;
}

function contextChanged(): RuleError {
  return new RuleError(
    'RUNTIME_EVIDENCE_CONTEXT_CHANGED',
    'The request was deleted, or its session closed, so no evidence was linked to it.',
  );
}

/** Collects once, and links the result to the items. A phone's failure is a result. */
export async function collectEvidence(
  { clock, device, phone, sessions, evidence, folder }: Ports,
  { sessionId, itemIds, preset, trigger, signal }: EvidenceOrder,
): Promise<EvidenceCaptureResult> {
  const session = await sessions.read(sessionId);
  const screen = findScreen(session, findItem(session, itemIds[0])?.screenId);
  if (!session || !screen) throw contextChanged();
  if (session.runtimeEvidencePolicy === 'off') return skipped('off');
  const deviceSerial = phone.serial;
  if (deviceSerial === undefined) return failed('device_unavailable');
  if ((screen.deviceSerial ?? deviceSerial) !== deviceSerial || mixesDemo(session, phone.link))
    return failed('device_changed');

  const packageName = screen.app?.packageName ?? session.packageName;
  const order = { packageName, preset, screenCapturedAtEpochMillis: screen.capturedAtEpochMillis };
  const [collection, ...sizes] = await Promise.all([
    device.collect(order).catch(() => undefined),
    evidence.storedBytes(),
    folder.evidenceBytes(),
  ]);
  signal?.throwIfAborted();
  if (!collection || phone.serial === undefined) return failed('device_unavailable');
  if (phone.serial !== deviceSerial) return failed('device_changed');

  const { result, attachments, files } = evidenceOf(collection, {
    ...{ sessionId, packageName, screen, itemIds, trigger, deviceSerial, newId: clock.newId },
    // What the browser holds goes into the folder too, so the larger of the two counts.
    usedBytes: Math.max(...sizes),
  });
  if (attachments.length === 0) return result;
  let linked = false;
  try {
    await sessions.change(sessionId, async (latest) => {
      linked =
        latest.status !== 'closed' &&
        latest.runtimeEvidencePolicy !== 'off' &&
        itemIds.every((itemId) => findItem(latest, itemId)?.screenId === screen.screenId);
      if (!linked) return { changes: [] };
      return {
        changes: [{ type: 'web.attachEvidence', payload: { itemIds, attachments } }],
        artifacts: new Map([...files].map(([key, bytes]) => [key, blobOf(bytes, key)])),
      };
    });
  } catch {
    return failed('artifact_write_failed');
  }
  if (!linked) throw contextChanged();
  return result;
}

function collectBaseline(
  ports: Ports,
  { sessionId }: Session,
  items: Item[],
): Promise<EvidenceCaptureResult> {
  const itemIds = items.map(({ itemId }) => itemId);
  const order: EvidenceOrder = { sessionId, itemIds, preset: 'baseline', trigger: 'handoff_auto' };
  return collectEvidence(ports, order).catch(() => failed('context_changed'));
}

/** Starts at "Done", because the screen is long gone by the time that a review is sent. */
export function collectForDraft(ports: Ports, draft: DraftWorkspace): void {
  const session = ports.sessions.current;
  const items = session?.items.filter((item) => item.clientWorkspaceId === draft.workspaceId) ?? [];
  const fromPhone = draft.context.deviceSerial !== undefined;
  if (fromPhone && session?.runtimeEvidencePolicy === 'auto_on_handoff' && items.length > 0)
    ports.evidence.track(collectBaseline(ports, session, items));
}

/** The evidence for the items about to be sent. If "Done" collected none, it is tried once more. */
export async function collectForHandoff(
  ports: Ports,
  { sessionId, runtimeEvidencePolicy }: Session,
): Promise<EvidenceCaptureResult> {
  if (runtimeEvidencePolicy !== 'auto_on_handoff') return skipped(runtimeEvidencePolicy);
  await ports.evidence.settled();
  const session = await ports.sessions.read(sessionId);
  if (!session) return skipped('no_phone_screen');
  const items = itemsToSend(session);
  const linked = new Set(items.flatMap((item) => item.runtimeEvidenceIds));
  const collected = session.runtimeEvidence.filter(
    ({ evidenceId, captureId }) => captureId && linked.has(evidenceId),
  );
  if (collected.length > 0) return resultOf(collected, []);
  const byScreen = groupBy(items, ({ screenId }) => screenId);
  const screen = session.screens.findLast(
    ({ screenId, origin }) => origin !== 'file' && byScreen.has(screenId),
  );
  if (!screen) return skipped('no_phone_screen');
  return collectBaseline(ports, session, byScreen.get(screen.screenId) ?? []);
}
