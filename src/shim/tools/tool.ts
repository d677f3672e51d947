import { ProtocolError, ProtocolErrorCode } from '@modelcontextprotocol/server';
import * as z from 'zod';
import { InputError } from '../../core/errors';
import type { SessionFolder } from '../../core/files/read-folder';
import type { Item } from '../../core/schema/item';
import type { Screen } from '../../core/schema/screen';
import type { Project } from '../project';
import type { ServeOptions } from '../serve';

export type Block =
  | { type: 'text'; mimeType: string; text: string }
  | { type: 'image'; mimeType: string; data: string };

export interface Call {
  project: Project;
  serving: ServeOptions;
  /** The phone's last answers, which the resources give. */
  latest: { status?: object; screen?: Pick<Screen, 'roots'> };
  /** The items that this agent has claimed, as it last read them, by id. */
  held: Map<string, Item>;
  signal: AbortSignal;
  /** Keeps a client that counts silence as a timeout waiting. */
  progress(message: string): void;
}

export interface Tool<Input extends z.ZodObject = z.ZodObject> {
  name: string;
  description: string;
  /** `phone`: it works the phone, where a tap can do anything. */
  effect: 'reads' | 'writes' | 'phone';
  input: Input;
  run(args: z.output<Input>, call: Call): Promise<Block[]>;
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

export function markdown(text: string): Block {
  return { type: 'text', mimeType: 'text/markdown', text };
}

/** Answered as JSON-RPC error -32602. Any other error becomes a tool result with `isError`. */
export function invalidParams(message: string): ProtocolError {
  return new ProtocolError(ProtocolErrorCode.InvalidParams, message);
}

/** @param refuse the contract makes an unknown item a protocol error in some tools and not in others */
export async function findItem(
  project: Project,
  ids: { sessionId?: string; itemId: string },
  refuse: (message: string) => Error = (message) => new InputError(message),
): Promise<{ folder: SessionFolder; item: Item }> {
  const folder = await project.folder(ids.sessionId, ids.itemId);
  const item = folder.session.items.find((other) => other.itemId === ids.itemId);
  if (!item) throw refuse(`Unknown item ${ids.itemId}. See fixthis_list_feedback for the ids.`);
  return { folder, item };
}
