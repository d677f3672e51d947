import { escapeArg } from '@yume-chan/adb';
import type { AppProcess } from '../../core/evidence/collection';
import { readText, type Shell } from '../transport/shell';
import { userFlag } from './user';

export interface PhoneClock {
  epochMillis: number;
  /** The offset from UTC, as `+0100`. */
  zone: string;
}

export async function readPid(shell: Shell, packageName: string): Promise<number | undefined> {
  return parseInt(await readText(shell, `pidof ${escapeArg(packageName)}`)) || undefined;
}

/** Reads `ps -o etime=`, which prints `[[days-]hours:]minutes:seconds`. */
export function parseElapsedMs(output: string): number | undefined {
  const match = /^[ \t]*(?:(?:(\d+)-)?(\d+):)?(\d+):(\d\d)[ \t]*$/m.exec(output);
  if (!match) return undefined;
  const [days = 0, hours = 0, minutes = 0, seconds = 0] = match.slice(1).map((n) => Number(n ?? 0));
  return (((days * 24 + hours) * 60 + minutes) * 60 + seconds) * 1000;
}

export async function readProcessAgeMs(shell: Shell, pid: number): Promise<number | undefined> {
  return parseElapsedMs(await readText(shell, `ps -o etime= -p ${pid}`));
}

/** Every install gives the APK a new path, so the path also tells one install from the next. */
export async function readProcess(
  shell: Shell,
  packageName: string,
  userId = 0,
): Promise<AppProcess> {
  const [paths, pid] = await Promise.all([
    readText(shell, `pm path${userFlag(userId)} ${escapeArg(packageName)}`),
    readPid(shell, packageName),
  ]);
  return { apk: /^package:(\S+)/m.exec(paths)?.[1], pid };
}

/** Logs and files carry the phone's time, which can be far from this computer's. */
export async function readClock(shell: Shell): Promise<PhoneClock> {
  const [, seconds, zone = '+0000'] =
    /^(\d+) ([+-]\d{4})?/.exec(await readText(shell, "date '+%s %z'")) ?? [];
  return { epochMillis: seconds ? Number(seconds) * 1000 : Date.now(), zone };
}

/** By this computer's clock. `dumpsys package` has it too, but only in the phone's local time. */
export async function readInstallTime(shell: Shell, apk: string): Promise<number | undefined> {
  const [written, clock] = await Promise.all([
    readText(shell, `stat -c %Y ${escapeArg(apk)}`),
    readClock(shell),
  ]);
  const seconds = parseInt(written);
  return seconds ? seconds * 1000 + (Date.now() - clock.epochMillis) : undefined;
}
