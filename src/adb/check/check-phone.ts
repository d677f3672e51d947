import type { ReportedCall, ShownProbe } from '../../core/connection/phone-report';
import { messageOf } from '../../core/errors';
import { withoutLeadingText } from '../../core/picture/header';
import { DisconnectedError } from '../transport/errors';
import { textOf, type Output, type Shell } from '../transport/shell';
import { PROBES, type Known, type Probe } from './probes';
import { Scrubber } from './scrub';

/** A PNG's signature and its first chunk, or the start of a video's parameters. */
const HEADER_BYTES = 33;

function reported(
  scrubber: Scrubber,
  { isPublic }: Probe,
  command: string,
  { stdout, stderr, exitCode }: Output,
): Partial<ReportedCall> {
  const scrub = (text: string): string => (isPublic ? text : scrubber.output(command, text));
  const isMedia = /^screen(cap|record)/.test(command) && stdout.includes(0);
  const header = isMedia ? [...withoutLeadingText(stdout).subarray(0, HEADER_BYTES)] : undefined;
  return { exitCode, stdout: isMedia ? '' : scrub(textOf(stdout)), stderr: scrub(stderr), header };
}

/** Runs one probe on a phone, or on the calls of a report. */
export async function runProbe(
  probe: Probe,
  shell: Shell,
  known: Known,
): Promise<Pick<ShownProbe, 'outcome' | 'said'>> {
  if (probe.needsApp && !known.packageName)
    return { outcome: 'skipped', said: 'No app is in front.' };
  if (probe.sdk && known.sdk && known.sdk < probe.sdk)
    return { outcome: 'fails', said: 'This Android is too old for it.' };
  try {
    const said = await probe.run(shell, known);
    if (said) return { outcome: 'works', said };
    return { outcome: 'fails', said: 'The phone’s answer was not understood.' };
  } catch (error) {
    if (error instanceof DisconnectedError) throw error;
    return { outcome: 'fails', said: messageOf(error) };
  }
}

/**
 * Tries every ability in turn. The results' calls have nothing private in them.
 * @param onResult resolves to whether the check should go on
 */
export async function checkPhone(
  shell: Shell,
  serial: string,
  onResult: (result: ShownProbe, count: number) => boolean | Promise<boolean>,
): Promise<void> {
  const scrubber = new Scrubber(serial.split(/\W+/));
  const since = (start: number): number => Math.round(performance.now() - start);
  const known: Known = {};
  for (const probe of PROBES) {
    const calls: ReportedCall[] = [];
    const recording: Shell = async (command, timeoutMs) => {
      const call = { command: scrubber.command(command), ms: 0, stdout: '', stderr: '' };
      calls.push(call);
      const start = performance.now();
      const output = await shell(command, timeoutMs).finally(() => (call.ms = since(start)));
      Object.assign(call, reported(scrubber, probe, command, output));
      return output;
    };
    const start = performance.now();
    const { name, unavailable } = probe;
    const result = await runProbe(probe, recording, known);
    const shown = { name, unavailable, ...result, ms: since(start), calls };
    if (!(await onResult(shown, PROBES.length))) return;
  }
}
