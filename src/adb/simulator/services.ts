import { AdbShellProtocolId, AdbShellProtocolPacket } from '@yume-chan/adb';
import type { BufferedReadableStream } from '@yume-chan/stream-extra';
import { textBytes } from '../../core/text';
import { framed, readFramed } from '../sidekick/framing';
import type { SimulatedAndroid } from './android';
import type { Reply } from './reply';
import { sidekickReply, sidekickSocket } from './sidekick';

/** The phone's end of one ADB stream. The stream closes when it returns. */
export type Service = (
  input: BufferedReadableStream,
  ended: AbortSignal,
) => AsyncIterable<Uint8Array>;

function packet(id: AdbShellProtocolId, content: string | Uint8Array): Uint8Array {
  const data = typeof content === 'string' ? textBytes(content) : content;
  return AdbShellProtocolPacket.serialize({ id, data });
}

/** A line's output as it leaves the phone. A PTY mixes errors in, and ends lines with CRLF. */
export async function* outputOf(
  android: SimulatedAndroid,
  line: string,
  ended: AbortSignal,
  pty: boolean,
): AsyncGenerator<Reply> {
  for await (const reply of android.run(line, ended)) {
    const { stdout = '', stderr = '', exitCode, unflushed } = reply;
    if (pty && typeof stdout === 'string')
      yield { stdout: (stderr + stdout).replaceAll('\n', '\r\n'), exitCode };
    else if (!unflushed) yield reply;
  }
}

function shell(android: SimulatedAndroid, line: string, pty: boolean): Service {
  return async function* (_input, ended) {
    let exitCode = 0;
    for await (const { stdout, stderr, ...reply } of outputOf(android, line, ended, pty)) {
      if (stderr) yield packet(AdbShellProtocolId.Stderr, stderr);
      if (stdout) yield packet(AdbShellProtocolId.Stdout, stdout);
      exitCode = reply.exitCode ?? 0;
    }
    yield packet(AdbShellProtocolId.Exit, Uint8Array.of(exitCode));
  };
}

function bridge(android: SimulatedAndroid): Service {
  return async function* (input) {
    const next = (): Promise<string> => readFramed(input).catch(() => '');
    for (let request = await next(); request; request = await next()) {
      const reply = sidekickReply(request, android.desktop, android.settings);
      android.bridged.push((JSON.parse(request) as { method: string }).method);
      if (reply) yield framed(reply);
    }
  };
}

/** Nothing if the phone would refuse to open it. */
export function serviceOf(android: SimulatedAndroid, name: string): Service | undefined {
  const [, options = '', line] = /^shell,v2([^:]*):(.*)/s.exec(name) ?? [];
  if (line !== undefined) return shell(android, line, options.includes(',pty'));
  return name === `localabstract:${sidekickSocket(android.settings)}` ? bridge(android) : undefined;
}
