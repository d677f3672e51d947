import { flagIn, parseActivityRecord, taskMode, type ActivityRecord } from './activity-record';

export interface ActivityState {
  resumed?: ActivityRecord;
  windowingMode?: string;
  locked?: boolean;
}

/** Reads `dumpsys activity activities`. Every few releases the resumed line gets a new name. */
export function parseActivityState(output: string): ActivityState {
  const line = /^[ \t]*(?:(?:m|top)?ResumedActivity|Resumed)[:=] ?ActivityRecord.*/m.exec(output);
  const resumed = parseActivityRecord(line?.[0] ?? '');
  return {
    resumed,
    windowingMode: taskMode(output, resumed),
    locked: flagIn(output, '[mis]+KeyguardShowing'),
  };
}
