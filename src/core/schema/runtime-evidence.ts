import * as z from 'zod';
import { Id, list, millis, optional, optionalText, strings } from './fields';

export const EvidencePolicy = z.enum(['auto_on_handoff', 'manual', 'off']);
export type EvidencePolicy = z.infer<typeof EvidencePolicy>;

export const EvidencePreset = z.enum(['baseline', 'logs', 'memory', 'performance']);
export type EvidencePreset = z.infer<typeof EvidencePreset>;

export const EvidenceType = z.enum([
  'logcat_window',
  'frame_summary',
  'memory_summary',
  'trace_artifact',
]);
export type CollectedType = Exclude<z.infer<typeof EvidenceType>, 'trace_artifact'>;

const EvidenceStatus = z.enum(['complete', 'partial', 'failed', 'unsupported']);
export type EvidenceStatus = z.infer<typeof EvidenceStatus>;

const EvidenceWarning = z.enum([
  'capture_deferred',
  'sensitive_logs_possible',
  'artifact_missing',
  'output_truncated',
  'redaction_applied',
  'process_restarted',
  'context_changed',
  'stale_window',
  'cumulative_not_windowed',
  'timestamp_filter_unsupported',
  'pid_filter_unsupported',
]);
export type EvidenceWarning = z.infer<typeof EvidenceWarning>;

const FailureReason = z.enum([
  'device_unavailable',
  'device_changed',
  'package_unavailable',
  'process_not_running',
  'collector_unsupported',
  'permission_denied',
  'capture_timeout',
  'context_changed',
  'artifact_write_failed',
  'quota_exceeded',
  'artifact_missing',
]);
export type FailureReason = z.infer<typeof FailureReason>;

export const Attachment = z.object({
  evidenceId: z.string(),
  type: EvidenceType,
  capturedAtEpochMillis: millis,
  deviceSerial: optionalText,
  packageName: z.string(),
  timeRangeEpochMillis: optional(z.object({ startEpochMillis: millis, endEpochMillis: millis })),
  summary: z.string(),
  artifactPath: optionalText,
  captureCommand: optionalText,
  warnings: list(EvidenceWarning),
  captureId: optional(Id),
  status: EvidenceStatus.default('complete'),
  trigger: z
    .enum(['handoff_auto', 'console_manual', 'mcp_manual', 'manual_attachment'])
    .default('manual_attachment'),
  screenCapturedAtEpochMillis: optional(millis),
  captureStartedAtEpochMillis: optional(millis),
  captureCompletedAtEpochMillis: optional(millis),
  proximity: optional(z.enum(['near', 'delayed', 'stale'])),
  failureReason: optional(FailureReason),
});
export type Attachment = z.infer<typeof Attachment>;

export const EvidenceCaptureResult = z.object({
  attempted: z.boolean(),
  captureId: optional(Id),
  status: optional(EvidenceStatus),
  attachmentIds: strings,
  linkedItemIds: strings,
  artifactDirectory: optionalText,
  warnings: list(EvidenceWarning),
  failureReason: optional(FailureReason),
  skippedReason: optionalText,
});
export type EvidenceCaptureResult = z.infer<typeof EvidenceCaptureResult>;

export const EvidenceManifest = z.object({
  captureId: Id,
  files: list(z.object({ type: EvidenceType, fileName: z.string(), bytes: z.int() })),
});
export type EvidenceManifest = z.infer<typeof EvidenceManifest>;
