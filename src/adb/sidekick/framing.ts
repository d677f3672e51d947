import type { BufferedReadableStream } from '@yume-chan/stream-extra';
import { textBytes } from '../../core/text';
import { joinBytes } from '../../core/bytes';
import { CommandError } from '../transport/errors';
import { textOf } from '../transport/shell';

const MAX_BYTES = 16 * 1024 * 1024;

/** JSON, after its length as four big-endian bytes. */
export function framed(json: string): Uint8Array {
  const body = textBytes(json);
  const length = new DataView(new ArrayBuffer(4));
  length.setUint32(0, body.length);
  return joinBytes([new Uint8Array(length.buffer), body]);
}

export async function readFramed(stream: BufferedReadableStream): Promise<string> {
  const head = await stream.readExactly(4);
  const length = new DataView(head.buffer, head.byteOffset).getUint32(0);
  if (length === 0 || length > MAX_BYTES) {
    throw new CommandError(`The sidekick announced a reply of ${length} bytes.`);
  }
  return textOf(await stream.readExactly(length));
}
