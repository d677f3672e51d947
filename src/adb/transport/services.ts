import type { Adb, AdbSocket } from '@yume-chan/adb';
import { ConcatBufferStream, WritableStream } from '@yume-chan/stream-extra';
import { joinBytes } from '../../core/bytes';
import { unlessAborted, within } from './deadline';
import { DisconnectedError, TimeoutError } from './errors';
import { Patience } from './patience';
import { textOf, type Output, type Shell } from './shell';

export type Ending = Omit<Output, 'stdout'>;

/** What an ADB connection offers, whichever route carries it. */
export interface Services {
  shell: Shell;
  /** Runs a command that has no deadline, and passes its output on as it comes. */
  stream(
    command: string,
    onOutput: (bytes: Uint8Array) => void,
    stop: AbortSignal,
  ): Promise<Ending>;
  /** Like `stream`, in a PTY. Errors are mixed into the output. */
  terminal(
    command: string,
    onOutput: (bytes: Uint8Array) => void,
    stop: AbortSignal,
  ): Promise<void>;
  /** Opens a socket in the phone's abstract namespace. */
  socket(name: string): Promise<AdbSocket>;
  /** A time limit, made longer if the link has been slow. `shell` applies this itself. */
  stretched(limitMs: number): number;
  /** Aborts when the connection ends, after which the library may hang for ever. */
  closed: AbortSignal;
  /** Resolves, after `closed`, once the phone has ended every stream and so has nothing left to send. */
  woundDown(): Promise<unknown>;
}

const DEFAULT_TIMEOUT_MS = 10_000;

/**
 * Commands use the shell protocol, which every supported Android has. Unlike `exec:`, it keeps
 * warnings out of a picture, and tells a finished command from one that an unplug cut short.
 */
export function servicesOf(adb: Adb, closed: AbortSignal): Services {
  const patience = new Patience();
  const streams = new Set<Promise<unknown>>();
  function tracked<T>(stream: Promise<T>): Promise<T> {
    const ended: Promise<unknown> = stream.catch(() => {}).then(() => streams.delete(ended));
    streams.add(ended);
    return stream;
  }

  /** Returns the function to call once the process has ended. */
  function killOnAbort(process: { kill(): unknown }, stop: AbortSignal): () => void {
    const kill = (): void => void Promise.resolve(process.kill()).catch(() => {});
    if (stop.aborted || closed.aborted) kill();
    for (const signal of [stop, closed]) signal.addEventListener('abort', kill);
    return () => closed.removeEventListener('abort', kill);
  }

  async function run(
    command: string,
    onOutput: (bytes: Uint8Array) => void,
    stop: AbortSignal,
  ): Promise<Ending> {
    closed.throwIfAborted();
    const process = await adb.subprocess.shellProtocol?.spawn([command]);
    if (!process) throw new DisconnectedError();
    const release = killOnAbort(process, stop);
    // Both streams are drained, because one unread stream stalls every other.
    const [, stderr, exitCode] = await Promise.all([
      process.stdout.pipeTo(new WritableStream({ write: onOutput })),
      process.stderr.pipeThrough(new ConcatBufferStream()),
      process.exited,
    ]).finally(release);
    return { stderr: textOf(stderr), exitCode };
  }

  async function runInTerminal(
    command: string,
    onOutput: (bytes: Uint8Array) => void,
    stop: AbortSignal,
  ): Promise<void> {
    closed.throwIfAborted();
    const process = await adb.subprocess.shellProtocol?.pty({ command });
    if (!process) throw new DisconnectedError();
    await Promise.all([
      process.output.pipeTo(new WritableStream({ write: onOutput })),
      process.exited,
    ]).finally(killOnAbort(process, stop));
  }

  const stream: Services['stream'] = (command, onOutput, stop) =>
    unlessAborted(tracked(run(command, onOutput, stop)), closed).catch(() => {
      throw new DisconnectedError();
    });

  return {
    closed,
    stream,
    stretched: (limitMs) => patience.stretched(limitMs),
    terminal: (...args) => unlessAborted(tracked(runInTerminal(...args)), closed),
    woundDown: () => Promise.all(streams),

    async shell(command, timeoutMs = DEFAULT_TIMEOUT_MS) {
      const stop = new AbortController();
      const name = `The phone's "${command.split(' ', 1)[0]}"`;
      const chunks: Uint8Array[] = [];
      try {
        const begun = performance.now();
        const running = stream(command, (bytes) => void chunks.push(bytes), stop.signal);
        const ending = await within(patience.stretched(timeoutMs), name, running);
        if (timeoutMs === DEFAULT_TIMEOUT_MS) patience.note(performance.now() - begun);
        return { ...ending, stdout: joinBytes(chunks) };
      } catch (error) {
        if (error instanceof TimeoutError) stop.abort();
        throw error;
      }
    },

    async socket(name) {
      closed.throwIfAborted();
      // Without the terminator, adbd reads stray bytes as part of the name.
      const opening = adb.createSocket(`localabstract:${name}\0`);
      void tracked(opening.then((socket) => (closed.aborted ? socket.close() : socket.closed)));
      return unlessAborted(opening, closed);
    },
  };
}
