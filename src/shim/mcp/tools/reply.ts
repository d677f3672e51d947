import type { CallToolResult } from '@modelcontextprotocol/server';
import { fitJson, LEAN_REPLY_LENGTH, pagesOf } from '../../../core/handoff/reply-size';
import { withScreenTextNote } from '../../../core/handoff/screen-text';
import type { AgentPicture } from '../../../core/picture/raster';
import type { Illustrated } from '../../../workflows/agent/pictures';

/** What a tool answers. Its parts are sent in this order. */
export interface Reply {
  json?: object;
  markdown?: string;
  pictures?: AgentPicture[];
  isError?: boolean;
  /** The characters of text that it may have, if fewer than any reply may. */
  mostLength?: number;
}

/** Claude Desktop refuses a result over 1 MB. The rest is for the message around the content. */
const REPLY_BYTES = 995_000;
const TRUNCATED = 'Long texts and lists were cut. fixthis_read_feedback gives an item whole.';
const CUT_HERE = '\n\n[The rest was cut, because the reply is too long.]';

export function json(value: object): Reply {
  return { json: value };
}

/** For every result that can hold text from a screen. */
export function screenJson(value: object): Reply {
  return json(withScreenTextNote(value));
}

/** A model reads points off the picture that it gets, so it must know by how much that was shrunk. */
export function scaleNote({ size, screen, subject = 'screen' }: AgentPicture): string {
  const scale = Number((size.width / screen.width).toFixed(3));
  return `${size.width}×${size.height}, at scale ${scale} of the ${screen.width}×${screen.height} ${subject}`;
}

export function illustrated({ result, pictures }: Illustrated): Reply {
  const pictureScales = pictures.length > 0 ? pictures.map(scaleNote) : undefined;
  return { ...screenJson({ ...result, pictureScales }), pictures };
}

function sentBytes(value: unknown): number {
  return Buffer.byteLength(JSON.stringify(value));
}

function mostLength(lean: boolean): number {
  return lean ? LEAN_REPLY_LENGTH : Infinity;
}

function fitsIn(bytes: number, length: number): (text: string) => boolean {
  return (text) => text.length <= length && sentBytes(text) <= bytes;
}

export function resourceText(value: object, lean: boolean): string {
  return JSON.stringify(
    fitJson(value, fitsIn(REPLY_BYTES, mostLength(lean)), 'Long texts and lists were cut.'),
  );
}

function fitText(text: string, fits: (text: string) => boolean): string {
  let shown = text;
  for (let length = text.length; !fits(shown); length = Math.floor(length * 0.8))
    shown = pagesOf(text, length)[0] + CUT_HERE;
  return shown;
}

export function errorResult(message: string, lean: boolean): CallToolResult {
  const text = fitText(message, fitsIn(REPLY_BYTES, mostLength(lean)));
  return { content: [{ type: 'text', text }], isError: true };
}

/** A reply as it is sent, within the size that clients take. Tools that can page do so before this. */
export function toResult(reply: Reply, lean: boolean): CallToolResult {
  const images = (reply.pictures ?? []).map(({ png }) => ({
    type: 'image' as const,
    mimeType: 'image/png',
    data: Buffer.from(png).toString('base64'),
  }));
  const room = REPLY_BYTES - sentBytes(images);
  const within = (bytes: number) => fitsIn(bytes, reply.mostLength ?? mostLength(lean));
  const markdown = reply.markdown && fitText(reply.markdown, within(reply.json ? room / 2 : room));
  const value =
    reply.json && fitJson(reply.json, within(room - sentBytes(markdown ?? '')), TRUNCATED);
  const texts = [
    { mimeType: 'application/json', text: value && JSON.stringify(value) },
    { mimeType: 'text/markdown', text: markdown },
  ].flatMap(({ mimeType, text }) => (text ? [{ type: 'text' as const, mimeType, text }] : []));
  return { content: [...texts, ...images], isError: reply.isError ?? false };
}
