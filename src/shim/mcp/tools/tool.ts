import { ProtocolError, ProtocolErrorCode } from '@modelcontextprotocol/server';
import * as z from 'zod';
import { withScreenTextNote } from '../../../core/handoff/screen-text';
import type { Call } from '../../../workflows/agent/page';
import type { Illustrated } from '../../../workflows/agent/pictures';
import type { ServeOptions } from '../../serve/server';

export type Block =
  | { type: 'text'; mimeType: string; text: string }
  | { type: 'image'; mimeType: string; data: string };

export interface ToolCall extends Call {
  serving: ServeOptions;
  /** Sends a progress notification, so that the client does not time out. */
  progress(message: string): void;
}

export interface Tool<Input extends z.ZodObject = z.ZodObject> {
  name: string;
  description: string;
  /** `phone`: it works the phone, where a tap can do anything. */
  effect: 'reads' | 'writes' | 'phone';
  input: Input;
  run(args: z.output<Input>, call: ToolCall): Promise<Block[]>;
}

/** Ties `run` to the type of `input`. */
export function tool<Input extends z.ZodObject>(definition: Tool<Input>): Tool {
  return definition;
}

export const sessionId = z
  .string()
  .optional()
  .describe('Leave out for the current feedback session.');
export const itemId = z
  .string()
  .describe('An id from fixthis_next_feedback, fixthis_list_feedback or the handoff.');

export function json(value: unknown): Block {
  return { type: 'text', mimeType: 'application/json', text: JSON.stringify(value) };
}

/** For every result that can hold text from a screen. */
export function screenJson(value: object): Block {
  return json(withScreenTextNote(value));
}

export function markdown(text: string): Block {
  return { type: 'text', mimeType: 'text/markdown', text };
}

export function illustrated({ result, pictures }: Illustrated): Block[] {
  const images = pictures.map((png): Block => ({
    type: 'image',
    mimeType: 'image/png',
    data: Buffer.from(png).toString('base64'),
  }));
  return [screenJson(result), ...images];
}

/** Answered as JSON-RPC error -32602. Any other error becomes a tool result with `isError`. */
export function invalidParams(message: string): ProtocolError {
  return new ProtocolError(ProtocolErrorCode.InvalidParams, message);
}
