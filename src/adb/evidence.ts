import { escapeArg } from '@yume-chan/adb';
import {
  PRESET_TYPES,
  type Collection,
  type CollectionOrder,
  type Reading,
} from '../core/evidence/collection';
import type {
  CollectedType,
  EvidenceWarning,
  FailureReason,
} from '../core/schema/runtime-evidence';
import { screenFingerprint } from '../core/screen/fingerprint';
import { readClock, readProcess, type PhoneClock } from './commands/app-process';
import { frameSummary } from './commands/dumpsys-gfxinfo';
import { memorySummary } from './commands/dumpsys-meminfo';
import { crashesOf, logSummary, parseAnr, parseLog, type LogLine } from './commands/logcat';
import { within } from './transport/deadline';
import { TimeoutError } from './transport/errors';
import type { Phone } from './phone';
import { readText, textOf, type Shell } from './transport/shell';

const DEADLINE_MS = 2500;
/** Kept back to check that the app is still the same. Without that check nothing is linked. */
const RECHECK_MS = 500;
const LOG_LEAD_MS = 120_000;
const LOG_LINES = 2000;

interface Subject {
  shell: Shell;
  packageName: string;
  pid?: number;
  clock: PhoneClock;
  /** By this computer's clock. */
  since: number;
}

type Found = Omit<Reading, 'type'>;

const FAILURES: Partial<Record<FailureReason, string>> = {
  process_not_running: 'The app was not running',
  permission_denied: 'The phone refused to tell',
  collector_unsupported: 'This phone does not report it',
  capture_timeout: 'The phone did not answer in time',
  device_unavailable: 'The phone was disconnected',
};

function failure(failureReason: FailureReason): Found {
  return { summary: FAILURES[failureReason] ?? '', warnings: [], failureReason };
}

function reasonOf(error: unknown): FailureReason {
  return error instanceof TimeoutError ? 'capture_timeout' : 'device_unavailable';
}

function refusalIn(output: string): FailureReason {
  if (output.includes('No process found')) return 'process_not_running';
  return /Permission Deni|permission denied/i.test(output)
    ? 'permission_denied'
    : 'collector_unsupported';
}

/** Drops each filter that this phone's logcat refuses. The caller filters in any case. */
async function readAppLog(
  { shell, pid }: Subject,
  seconds: number,
): Promise<{ output: string; warnings: EvidenceWarning[] } | FailureReason> {
  const tries: [filters: string, warnings: EvidenceWarning[]][] = [
    [`--pid=${pid} -T ${seconds.toFixed(3)}`, []],
    [`--pid=${pid} -t ${LOG_LINES}`, ['timestamp_filter_unsupported']],
    [`-t ${LOG_LINES}`, ['timestamp_filter_unsupported', 'pid_filter_unsupported']],
  ];
  let said = '';
  for (const [filters, warnings] of tries) {
    const { stdout, stderr, exitCode } = await shell(`logcat -d -v epoch ${filters}`);
    if (exitCode === 0) return { output: textOf(stdout), warnings };
    said = stderr;
  }
  return refusalIn(said);
}

/** Only the app's own lines are kept. One that has died still has its crash. */
async function readLogs(subject: Subject): Promise<Found> {
  const { shell, packageName, pid, clock, since } = subject;
  const phoneSince = Math.max(0, since + clock.epochMillis - Date.now());
  const [log, crashLog, exits] = await Promise.all([
    pid ? readAppLog(subject, phoneSince / 1000) : { output: '', warnings: [] },
    readText(shell, 'logcat -b crash -d -v epoch -t 200'),
    // Before Android 11 this prints an error.
    readText(shell, `dumpsys activity exit-info ${escapeArg(packageName)}`),
  ]);
  if (typeof log === 'string') return failure(log);
  const recent = (line: LogLine): boolean => !(Number(line.time) * 1000 < phoneSince);
  const all = parseLog(log.output).filter((line) => line.pid === pid && recent(line));
  const own = all.slice(-LOG_LINES);
  const crashes = crashesOf(parseLog(crashLog), packageName).filter(recent);
  const section = (name: string, lines: LogLine[]): string =>
    [`[${name}]`, ...lines.map(({ raw }) => raw), ''].join('\n');
  const exitInfo = exits.includes('EXIT INFO') ? exits : '';
  const summary = logSummary(own, crashes, packageName, parseAnr(exitInfo, phoneSince, clock));
  return {
    text: [
      section('app_logcat', own),
      section('crash_logcat', crashes),
      `[exit_info]\n${exitInfo}`,
    ].join('\n'),
    summary: pid ? summary : `The app is not running. ${summary}`,
    warnings: all.length > own.length ? [...log.warnings, 'output_truncated'] : log.warnings,
    failureReason: pid ? undefined : 'process_not_running',
    sinceEpochMillis: since,
  };
}

function dumpsysReader(
  service: string,
  summarize: (output: string) => string | undefined,
  warnings: EvidenceWarning[],
): (subject: Subject) => Promise<Found> {
  return async ({ shell, packageName, pid }) => {
    if (!pid) return failure('process_not_running');
    const { stdout, stderr } = await shell(`dumpsys ${service} ${escapeArg(packageName)}`);
    const text = textOf(stdout);
    const summary = summarize(text);
    return summary ? { text, summary, warnings } : failure(refusalIn(text + stderr));
  };
}

const COLLECTORS: Record<CollectedType, (subject: Subject) => Promise<Found>> = {
  logcat_window: readLogs,
  memory_summary: dumpsysReader('meminfo', memorySummary, []),
  frame_summary: dumpsysReader('gfxinfo', frameSummary, ['cumulative_not_windowed']),
};

/** Runs a preset's collectors side by side. It never rejects, and ends within the deadline. */
export async function collectEvidence(
  phone: Pick<Phone, 'shell' | 'state' | 'userOf'>,
  order: CollectionOrder,
  deadlineMs = DEADLINE_MS,
): Promise<Collection> {
  const { packageName, preset, screenCapturedAtEpochMillis } = order;
  const startedAt = Date.now();
  const left = (spare: number): number => Math.max(1, startedAt + deadlineMs - spare - Date.now());
  const bounded =
    (spare: number): Shell =>
    (command) =>
      phone.shell(command, left(spare));
  const shell = bounded(RECHECK_MS);
  const fingerprint = within(left(RECHECK_MS), 'The screen', phone.state()).then(
    ({ facts }) => screenFingerprint(facts),
    () => undefined,
  );
  try {
    const [before, clock] = await Promise.all([
      readProcess(shell, packageName, phone.userOf(packageName)),
      readClock(shell),
    ]);
    if (!before.apk) return { failureReason: 'package_unavailable' };
    const since = Math.min(screenCapturedAtEpochMillis, startedAt) - LOG_LEAD_MS;
    const subject = { shell, packageName, pid: before.pid, clock, since };
    const readings = await Promise.all(
      PRESET_TYPES[preset].map(async (type) => ({
        type,
        ...(await COLLECTORS[type](subject).catch((error: unknown) => failure(reasonOf(error)))),
      })),
    );
    const after = await readProcess(bounded(0), packageName, phone.userOf(packageName));
    return {
      startedAt,
      before,
      after,
      readings,
      fingerprint: await fingerprint,
      completedAt: Date.now(),
    };
  } catch (error) {
    return { failureReason: reasonOf(error) };
  }
}
