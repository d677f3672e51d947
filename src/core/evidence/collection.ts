import type {
  CollectedType,
  EvidencePreset,
  EvidenceWarning,
  FailureReason,
} from '../schema/runtime-evidence';

export const PRESET_TYPES: Record<EvidencePreset, CollectedType[]> = {
  baseline: ['logcat_window', 'memory_summary', 'frame_summary'],
  logs: ['logcat_window'],
  memory: ['memory_summary'],
  performance: ['frame_summary'],
};

export interface CollectionOrder {
  packageName: string;
  preset: EvidencePreset;
  /** The log reaches back to a little before this. */
  screenCapturedAtEpochMillis: number;
}

export interface AppProcess {
  /** Absent if the app is not installed. */
  apk?: string;
  pid?: number;
}

/** What one collector read, before redaction. With both a text and a failure it is partial. */
export interface Reading {
  type: CollectedType;
  text?: string;
  summary: string;
  warnings: EvidenceWarning[];
  failureReason?: FailureReason;
  sinceEpochMillis?: number;
}

/** One run of the collectors, with the app's process before and after it. */
export type Collection =
  | { failureReason: FailureReason }
  | {
      startedAt: number;
      completedAt: number;
      before: AppProcess;
      after: AppProcess;
      /** Of the screen that the phone showed. */
      fingerprint?: string;
      readings: Reading[];
    };
