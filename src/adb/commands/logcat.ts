import { groupBy, minBy, present } from '../../core/lists';
import { counted } from '../../core/text';
import type { PhoneClock } from './app-process';

export interface LogLine {
  time: string;
  pid: number;
  level: string;
  tag: string;
  message: string;
  raw: string;
}

const TIME = String.raw`^ *(\d+\.\d+|[\d-]+ [\d:.]+)`;
const WITH_THREAD = new RegExp(String.raw`${TIME} +(\d+) +\d+ ([VDIWEFA]) ([^]{0,200}?):(?: |$)`);
const BRIEF = new RegExp(String.raw`${TIME} ([VDIWEFA])/([^]{0,200}?)\( *(\d+)\):(?: |$)`);

/** Reads the `epoch`, `threadtime` and `time` formats. Dividers and anything else are left out. */
export function parseLog(output: string): LogLine[] {
  return output.split(/\r?\n/).flatMap((raw) => {
    const thread = WITH_THREAD.exec(raw);
    const brief = BRIEF.exec(raw);
    const [head, time = '', pid, level = '', tag = ''] =
      thread ?? (brief ? [0, 1, 4, 2, 3].map((group) => brief[group]) : []);
    if (!head) return [];
    return {
      time,
      pid: Number(pid),
      level,
      tag: tag.trim(),
      message: raw.slice(head.length),
      raw: raw.trim(),
    };
  });
}

/** The crash buffer holds every app's crashes, and also uiautomator's. */
export function crashesOf(lines: LogLine[], packageName: string): LogLine[] {
  const names = ({ message }: LogLine): boolean =>
    [`Process: ${packageName},`, `Process: ${packageName}:`, `>>> ${packageName} <<<`].some(
      (mark) => message.includes(mark),
    );
  const pids = new Set(lines.filter(names).map(({ pid }) => pid));
  return lines.filter(({ pid }) => pids.has(pid));
}

function crashSummary(lines: LogLine[], packageName: string): string | undefined {
  const start = lines.findLastIndex(({ message }) => /^(FATAL EXCEPTION|signal \d+)/.test(message));
  const [head, ...trace] = (start < 0 ? [] : lines.slice(start)).map(({ message }) =>
    message.trim(),
  );
  if (!head) return undefined;
  if (head.startsWith('signal')) return `Native crash: ${head}`;
  const cause = trace.findLastIndex((line) => line.startsWith('Caused by: '));
  const [thrown = head, ...frames] = trace
    .slice(Math.max(cause, 0))
    .filter((line) => !line.startsWith('Process: '));
  // An application id often has a suffix, such as `.debug`, that its classes lack.
  const own = `at ${packageName.split('.').slice(0, 2).join('.')}.`;
  const place = /\(([^()]+)\)$/.exec(frames.find((frame) => frame.startsWith(own)) ?? '')?.[1];
  return `Crash${place ? ` at ${place}` : ''}: ${thrown.replace(/^Caused by: /, '')}`;
}

/** The latest time that the app was not responding, from `dumpsys activity exit-info`. */
export function parseAnr(output: string, since: number, { zone }: PhoneClock): string | undefined {
  const anr = output.split('ApplicationExitInfo #').find((exit) => exit.includes('(ANR)')) ?? '';
  const [, date, time] = /timestamp=(\S{1,20}) (\S+)/.exec(anr) ?? [];
  const at = Date.parse(`${date}T${time}${zone.slice(0, 3)}:${zone.slice(3)}`);
  return at >= since
    ? `Not responding: ${/description=(.*)/.exec(anr)?.[1]?.replace(/ state=.*/, '') ?? 'ANR'}`
    : undefined;
}

/** An exception says more than any other error, and a frequent error more than a rare one. */
function topError(lines: LogLine[]): string | undefined {
  const thrown = ({ message }: LogLine): boolean =>
    /^[\w.$]{1,200}(Exception|Error)\b/.test(message);
  const errors = lines.filter(
    (line) =>
      (/[EFA]/.test(line.level) || (line.level === 'W' && thrown(line))) &&
      !/^\s*(at |\.\.\. |$)/.test(line.message),
  );
  const alike = groupBy(
    errors.toReversed(),
    ({ tag, message }) => `${tag} ${message.replace(/\d+/g, '')}`,
  );
  const group =
    minBy(alike.values(), (each) => -each.length - (each.some(thrown) ? lines.length : 0)) ?? [];
  const [line] = group;
  return line && `Top error (${group.length}×) ${line.tag}: ${line.message}`;
}

export function logSummary(
  app: LogLine[],
  crashes: LogLine[],
  packageName: string,
  anr?: string,
): string {
  const [finding] = present([crashSummary(crashes, packageName), anr, topError(app)]);
  return finding ?? `No crash or error in ${counted(app.length, 'log line')}`;
}
