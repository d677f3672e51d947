import type { Adb } from '@yume-chan/adb';
import { ConcatBufferStream } from '@yume-chan/stream-extra';
import { unlessAborted, within } from './deadline';
import { DisconnectedError, TimeoutError } from './errors';

export interface Output {
  stdout: Uint8Array;
  stderr: string;
  exitCode: number;
}

/** Runs one line in the phone's `sh`. Text from anywhere else must go through `escapeArg`. */
export type Shell = (command: string, timeoutMs?: number) => Promise<Output>;

const DEFAULT_TIMEOUT_MS = 10_000;

export function textOf(bytes: Uint8Array): string {
  return new TextDecoder().decode(bytes);
}

export async function readText(shell: Shell, command: string): Promise<string> {
  return textOf((await shell(command)).stdout);
}

/**
 * Uses the shell protocol, which every supported Android has. Unlike `exec:`, it keeps warnings
 * out of a picture, and tells a finished command from one that an unplug cut short.
 * @param closed aborts when the connection ends, after which the library may hang for ever
 */
export function adbShell(adb: Adb, closed: AbortSignal): Shell {
  async function run(command: string, stop: AbortSignal): Promise<Output> {
    const process = await adb.subprocess.shellProtocol?.spawn([command]);
    if (!process) throw new DisconnectedError();
    const kill = (): void => void Promise.resolve(process.kill()).catch(() => {});
    if (stop.aborted) kill();
    stop.addEventListener('abort', kill);
    // Both streams are drained, because one unread stream stalls every other.
    const [stdout, stderr, exitCode] = await Promise.all([
      process.stdout.pipeThrough(new ConcatBufferStream()),
      process.stderr.pipeThrough(new ConcatBufferStream()),
      process.exited,
    ]);
    return { stdout, stderr: textOf(stderr), exitCode };
  }

  return async (command, timeoutMs = DEFAULT_TIMEOUT_MS) => {
    const stop = new AbortController();
    const name = `The phone's "${command.split(' ', 1)[0]}"`;
    try {
      return await within(timeoutMs, name, unlessAborted(run(command, stop.signal), closed));
    } catch (error) {
      if (!(error instanceof TimeoutError)) throw new DisconnectedError();
      stop.abort();
      throw error;
    }
  };
}
