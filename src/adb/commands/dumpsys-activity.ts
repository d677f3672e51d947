import { readText, type Shell } from '../transport/shell';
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

export interface LaunchIntent {
  component: string;
  link?: string;
  /** The package that started the activity. */
  caller?: string;
}

/** What the same output says about the resumed activity. */
export function resumedBlock(output: string): string | undefined {
  const { resumed } = parseActivityState(output);
  const blocks = output.split(/^[ \t]*\* Hist +#\d+: /m).slice(1);
  return blocks.find((each) => {
    const record = parseActivityRecord(each.split('\n', 1)[0] ?? '');
    return record?.component === resumed?.component && record?.taskId === resumed?.taskId;
  });
}

/** The intent that launched the resumed activity, from the same output. */
export function parseLaunchIntent(output: string): LaunchIntent | undefined {
  const { resumed } = parseActivityState(output);
  const block = resumedBlock(output);
  const fields = /^[ \t]*Intent \{(.*)/m.exec(block ?? '')?.[1];
  if (!resumed || fields === undefined) return undefined;
  const link = / dat=(.*?) (?:(?:typ|id|flg|xflg|pkg|cmp|bnds)=|\(has |\})/.exec(fields)?.[1];
  return {
    component: resumed.component,
    // Where Android shortens a link to `https://host/...`, it leads nowhere.
    link: link?.endsWith('/...') ? undefined : link,
    caller: /\blaunchedFromPackage=(\w+\.[\w.]+)/.exec(block ?? '')?.[1],
  };
}

export async function readLaunchIntent(shell: Shell): Promise<LaunchIntent | undefined> {
  return parseLaunchIntent(await readText(shell, 'dumpsys activity activities'));
}
