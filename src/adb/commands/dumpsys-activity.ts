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

/** The intent that launched the resumed activity, from the same output. */
export function parseLaunchIntent(
  output: string,
): { component: string; link?: string } | undefined {
  const { resumed } = parseActivityState(output);
  const blocks = output.split(/^[ \t]*\* Hist +#\d+: /m).slice(1);
  const block = blocks.find((each) => {
    const record = parseActivityRecord(each.split('\n', 1)[0] ?? '');
    return record?.component === resumed?.component && record?.taskId === resumed?.taskId;
  });
  const fields = /^[ \t]*Intent \{(.*)/m.exec(block ?? '')?.[1];
  if (!resumed || fields === undefined) return undefined;
  const link = / dat=(.*?) (?:(?:typ|id|flg|xflg|pkg|cmp|bnds)=|\(has |\})/.exec(fields)?.[1];
  // Where Android shortens a link to `https://host/...`, it leads nowhere.
  return { component: resumed.component, link: link?.endsWith('/...') ? undefined : link };
}

/** Nothing unless the app is in front and was opened by a link. */
export async function readLaunchLink(
  shell: Shell,
  packageName: string,
): Promise<string | undefined> {
  const intent = parseLaunchIntent(await readText(shell, 'dumpsys activity activities'));
  return intent?.component.startsWith(`${packageName}/`) ? intent.link : undefined;
}
