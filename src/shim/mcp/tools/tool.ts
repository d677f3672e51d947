import * as z from 'zod';
import type { Call } from '../../../workflows/agent/page';
import type { ServeOptions } from '../../serve/server';
import type { Reply } from './reply';

export interface ToolCall extends Call {
  serving: ServeOptions;
  /** The server lists the short set of tools. */
  lean: boolean;
  protocolVersion?: string;
}

export interface Tool<Input extends z.ZodObject = z.ZodObject> {
  name: string;
  description: string;
  /** `phone`: it works the phone, where a tap can do anything. */
  effect: 'reads' | 'writes' | 'phone';
  input: Input;
  run(args: z.output<Input>, call: ToolCall): Promise<Reply>;
}

/** Ties `run` to the type of `input`. */
export function tool<Input extends z.ZodObject>(definition: Tool<Input>): Tool {
  return definition;
}

export const sessionId = z.string().optional().describe('Default: the current session.');
export const itemId = z.string().describe('From fixthis_next_feedback or a handoff.');
export const page = z.int().min(1).default(1).describe('Of a paged reply.');

/** It is JSON-RPC error -32602, or a result with `isError` where the list and the protocol allow that. */
export class BadArgument extends Error {}

export function badArgument(message: string): BadArgument {
  return new BadArgument(message);
}
