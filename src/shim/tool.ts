import { ProtocolError, ProtocolErrorCode } from '@modelcontextprotocol/server';
import type * as z from 'zod';
import { firstProblem } from '../core/schema/fields';
import type { Project } from './project';

export interface TextBlock {
  type: 'text';
  mimeType: string;
  text: string;
}

export interface Tool<Input extends z.ZodObject = z.ZodObject> {
  name: string;
  description: string;
  readOnly: boolean;
  input: Input;
  run(args: z.output<Input>, project: Project): Promise<TextBlock[]>;
}

/** Ties `run` to the type of `input`. */
export function tool<Input extends z.ZodObject>(definition: Tool<Input>): Tool {
  return definition;
}

export function json(value: unknown): TextBlock {
  return { type: 'text', mimeType: 'application/json', text: JSON.stringify(value) };
}

export function markdown(text: string): TextBlock {
  return { type: 'text', mimeType: 'text/markdown', text };
}

/** Answered as JSON-RPC error -32602. Any other error becomes a tool result with `isError`. */
export function invalidParams(message: string): ProtocolError {
  return new ProtocolError(ProtocolErrorCode.InvalidParams, message);
}

export function parseArguments({ name, input }: Tool, args: unknown): Record<string, unknown> {
  const result = input.safeParse(args ?? {});
  if (!result.success) throw invalidParams(`${name}: ${firstProblem(result.error)}`);
  return result.data;
}
