import { RuleError } from '../../core/errors';
import { evidenceOf, failed, resultOf, skipped } from '../../core/evidence/attachments';
import { blobOf } from '../../core/files/file-tree';
import type { Item } from '../../core/schema/item';
import type {
  Attachment,
  EvidenceCaptureResult,
  EvidencePreset,
} from '../../core/schema/runtime-evidence';
import type { Session } from '../../core/schema/session';
import { storedEvidenceBytes } from '../../storage/sessions';
import { folder } from '../agent/folder.svelte';
import { phone } from '../connect/phone.svelte';
import { newId } from '../frame/ids';
import { sessions } from '../sessions/sessions.svelte';

function drifted(): RuleError {
  return new RuleError(
    'RUNTIME_EVIDENCE_CONTEXT_CHANGED',
    'The request was deleted, or its session closed, so no evidence was linked to it.',
  );
}

/** What is here goes into the folder too, so the larger of the two counts. */
async function usedBytes(): Promise<number> {
  const inFolder =
    folder.state?.access === 'write' ? folder.worker.evidenceBytes().catch(() => 0) : 0;
  return Math.max(...(await Promise.all([storedEvidenceBytes(), inFolder])));
}

/** Collects once for items of one screen, and links the result to them. A phone's failure is a result. */
export async function collect(
  sessionId: string,
  itemIds: string[],
  preset: EvidencePreset,
  trigger: Attachment['trigger'],
): Promise<EvidenceCaptureResult> {
  const session = await sessions.read(sessionId);
  const item = session?.items.find(({ itemId }) => itemId === itemIds[0]);
  const screen = session?.screens.find(({ screenId }) => screenId === item?.screenId);
  if (!session || !screen) throw drifted();
  if (session.runtimeEvidencePolicy === 'off') return skipped('off');
  const serialNow = (): string | undefined =>
    phone.connected ? phone.status.selectedDevice?.serial : undefined;
  const deviceSerial = serialNow();
  if (deviceSerial === undefined) return failed('device_unavailable');
  const samePhone =
    (screen.deviceSerial ?? deviceSerial) === deviceSerial &&
    phone.simulated === (session.simulated ?? false);
  if (!samePhone) return failed('device_changed');

  const packageName = screen.app?.packageName ?? session.packageName;
  const order = { packageName, preset, screenCapturedAtEpochMillis: screen.capturedAtEpochMillis };
  const [collection, used] = await Promise.all([
    phone.worker.collect(order).catch(() => undefined),
    usedBytes(),
  ]);
  if (!collection || serialNow() === undefined) return failed('device_unavailable');
  if (serialNow() !== deviceSerial) return failed('device_changed');

  const setting = {
    sessionId,
    packageName,
    screen,
    itemIds,
    trigger,
    deviceSerial,
    usedBytes: used,
    newId,
  };
  const { result, attachments, files } = evidenceOf(collection, setting);
  if (attachments.length === 0) return result;
  let linked = false;
  try {
    await sessions.change(async (now) => {
      const present = new Set(
        now.items
          .filter(({ screenId }) => screenId === screen.screenId)
          .map(({ itemId }) => itemId),
      );
      linked =
        now.status !== 'closed' &&
        now.runtimeEvidencePolicy !== 'off' &&
        itemIds.every((id) => present.has(id));
      if (!linked) return { changes: [] };
      const artifacts = new Map([...files].map(([key, bytes]) => [key, blobOf(bytes, key)]));
      return {
        changes: [{ type: 'web.attachEvidence', payload: { itemIds, attachments } }],
        artifacts,
      };
    }, sessionId);
  } catch {
    return failed('artifact_write_failed');
  }
  if (!linked) throw drifted();
  return result;
}

let underWay: Promise<unknown> = Promise.resolve();

function collectBaseline(sessionId: string, items: Item[]): Promise<EvidenceCaptureResult> {
  const itemIds = items.map(({ itemId }) => itemId);
  return collect(sessionId, itemIds, 'baseline', 'handoff_auto').catch(() =>
    failed('context_changed'),
  );
}

/** At "Done", because the screen is long gone by the time that a review is sent. */
export function collectForDraft(workspaceId: string): void {
  const session = sessions.current;
  const items = session?.items.filter((item) => item.clientWorkspaceId === workspaceId) ?? [];
  if (session?.runtimeEvidencePolicy !== 'auto_on_handoff' || items.length === 0) return;
  underWay = Promise.all([underWay, collectBaseline(session.sessionId, items)]);
}

/** The evidence decision for a batch. If "Done" collected nothing for its newest screen, that is tried once more. */
export async function collectForHandoff(
  { sessionId, runtimeEvidencePolicy }: Session,
  itemsOf: (session: Session) => Item[],
): Promise<EvidenceCaptureResult> {
  if (runtimeEvidencePolicy !== 'auto_on_handoff') return skipped(runtimeEvidencePolicy);
  await underWay;
  const session = await sessions.read(sessionId);
  const items = session ? itemsOf(session) : [];
  const linked = new Set(items.flatMap((item) => item.runtimeEvidenceIds));
  const collected =
    session?.runtimeEvidence.filter(
      ({ evidenceId, captureId }) => captureId && linked.has(evidenceId),
    ) ?? [];
  if (collected.length > 0) return resultOf(collected, []);
  const screen = session?.screens.findLast(
    ({ screenId, origin }) => origin !== 'file' && items.some((item) => item.screenId === screenId),
  );
  if (!screen) return skipped('no_phone_screen');
  return collectBaseline(
    sessionId,
    items.filter(({ screenId }) => screenId === screen.screenId),
  );
}
