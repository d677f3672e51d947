import { distinct, present } from '../lists';
import type {
  Attachment,
  CollectedType,
  EvidenceCaptureResult,
  EvidenceManifest,
  EvidenceStatus,
  EvidenceWarning,
  FailureReason,
} from '../schema/runtime-evidence';
import type { Screen } from '../schema/screen';
import type { Session } from '../schema/session';
import { collectedFile, evidenceArtifact, evidenceDir, evidenceManifest } from '../session/layout';
import { collapseSpace, jsonBytes, shorten, textBytes } from '../text';
import type { Collection, Reading } from './collection';
import { redact } from './redact';

export const QUOTA_BYTES = 250 * 1024 ** 2;
/** Together they stay well under the 2 MiB that one capture may take. */
const FILE_BYTES: Record<CollectedType, number> = {
  logcat_window: 512 * 1024,
  memory_summary: 128 * 1024,
  frame_summary: 128 * 1024,
};

export interface Evidence {
  result: EvidenceCaptureResult;
  attachments: Attachment[];
  /** By artifact key. */
  files: Map<string, Uint8Array>;
}

export interface EvidenceSetting {
  sessionId: string;
  packageName: string;
  screen: Screen;
  itemIds: string[];
  trigger: Attachment['trigger'];
  deviceSerial?: string;
  /** What evidence already takes up. */
  usedBytes: number;
  newId(): string;
}

const NOTHING = { attachmentIds: [], linkedItemIds: [], warnings: [] };

export function skipped(skippedReason: string): EvidenceCaptureResult {
  return { attempted: false, ...NOTHING, skippedReason };
}

export function failed(failureReason: FailureReason): EvidenceCaptureResult {
  return { attempted: true, status: 'failed', ...NOTHING, failureReason };
}

export function evidenceSummary(text: string): string {
  return shorten(collapseSpace(redact(text)), 240);
}

function proximityOf(delayMs: number, screenChanged: boolean): Attachment['proximity'] {
  if (delayMs < 0 || delayMs > 15_000) return 'stale';
  return delayMs > 3000 || screenChanged ? 'delayed' : 'near';
}

/** Whole lines only. A log loses its first lines, and a summary its last. */
function limited(text: string, type: CollectedType): { bytes: Uint8Array; cut: boolean } {
  const bytes = textBytes(text);
  const limit = FILE_BYTES[type];
  if (bytes.length <= limit) return { bytes, cut: false };
  const kept =
    type === 'logcat_window'
      ? bytes.subarray(bytes.indexOf(10, bytes.length - limit) + 1 || bytes.length)
      : bytes.subarray(0, bytes.lastIndexOf(10, limit - 1) + 1);
  return { bytes: kept, cut: true };
}

function statusOf({ text, failureReason }: Reading, doubtful: boolean): EvidenceStatus {
  if (text === undefined)
    return failureReason === 'collector_unsupported' ? 'unsupported' : 'failed';
  return failureReason || doubtful ? 'partial' : 'complete';
}

/** The overall result of a set of attachments. */
export function resultOf(
  attachments: Attachment[],
  linkedItemIds: string[],
): EvidenceCaptureResult {
  const statuses = distinct(attachments.map(({ status }) => status));
  const usable = statuses.includes('complete') || statuses.includes('partial');
  return {
    attempted: true,
    status: statuses.length === 1 ? statuses[0] : usable ? 'partial' : 'failed',
    attachmentIds: attachments.map(({ evidenceId }) => evidenceId),
    linkedItemIds,
    warnings: distinct(attachments.flatMap(({ warnings }) => warnings)),
    failureReason: attachments.find(({ failureReason }) => failureReason)?.failureReason,
  };
}

/** Redacts and bounds a collection. It fails if the app was reinstalled meanwhile, or the quota is used up. */
export function evidenceOf(collection: Collection, setting: EvidenceSetting): Evidence {
  const nothing = (reason: FailureReason): Evidence => ({
    result: failed(reason),
    attachments: [],
    files: new Map(),
  });
  if ('failureReason' in collection) return nothing(collection.failureReason);
  const { before, after, startedAt, completedAt, fingerprint } = collection;
  if (after.apk !== before.apk)
    return nothing(after.apk ? 'context_changed' : 'package_unavailable');

  const { sessionId, packageName, screen, trigger, deviceSerial, newId } = setting;
  const captureId = newId();
  const restarted = before.pid !== after.pid;
  const moved = Boolean(fingerprint && screen.fingerprint && fingerprint !== screen.fingerprint);
  const proximity = proximityOf(startedAt - screen.capturedAtEpochMillis, moved);
  const files = new Map<string, Uint8Array>();
  const manifest: EvidenceManifest = { captureId, files: [] };

  const attachments = collection.readings.map((reading): Attachment => {
    const { type, text, sinceEpochMillis, failureReason } = reading;
    const clean = text && redact(text);
    const file = clean === undefined ? undefined : limited(clean, type);
    const { key, fileName, path } = evidenceArtifact(sessionId, captureId, type);
    if (file) {
      files.set(key, file.bytes);
      manifest.files.push({ type, fileName, bytes: file.bytes.length });
    }
    const warnings = present<EvidenceWarning>([
      type === 'logcat_window' && 'sensitive_logs_possible',
      ...reading.warnings,
      clean !== text && 'redaction_applied',
      file?.cut && 'output_truncated',
      restarted && 'process_restarted',
      moved && 'context_changed',
      proximity === 'stale' && 'stale_window',
    ]);
    return {
      evidenceId: newId(),
      type,
      capturedAtEpochMillis: completedAt,
      deviceSerial,
      packageName,
      timeRangeEpochMillis:
        sinceEpochMillis === undefined
          ? undefined
          : { startEpochMillis: sinceEpochMillis, endEpochMillis: completedAt },
      summary: evidenceSummary(reading.summary),
      artifactPath: file && path,
      captureCommand: `adb:${type}`,
      warnings: distinct(warnings),
      captureId,
      status: statusOf(reading, restarted || moved || warnings.includes('output_truncated')),
      trigger,
      screenCapturedAtEpochMillis: screen.capturedAtEpochMillis,
      captureStartedAtEpochMillis: startedAt,
      captureCompletedAtEpochMillis: completedAt,
      proximity,
      failureReason,
    };
  });

  const result = resultOf(attachments, setting.itemIds);
  if (files.size === 0)
    return { result: { ...result, attachmentIds: [], linkedItemIds: [] }, attachments: [], files };
  files.set(evidenceManifest(captureId), jsonBytes(manifest));
  const bytes = [...files.values()].reduce((sum, file) => sum + file.length, 0);
  if (setting.usedBytes + bytes > QUOTA_BYTES) return nothing('quota_exceeded');
  const artifactDirectory = `${evidenceDir(sessionId)}/${captureId}`;
  return { result: { ...result, captureId, artifactDirectory }, attachments, files };
}

/** The session's attachments, with a warning on each whose collected file is gone. */
export function markMissingFiles(
  { sessionId, runtimeEvidence }: Session,
  exists: (path: string) => boolean,
): Attachment[] {
  return runtimeEvidence.map((attachment) => {
    const file = collectedFile(sessionId, attachment);
    if (!file || exists(file.path)) return attachment;
    const status = attachment.status === 'complete' ? 'partial' : attachment.status;
    const warnings = distinct([...attachment.warnings, 'artifact_missing' as const]);
    return { ...attachment, status, warnings };
  });
}
