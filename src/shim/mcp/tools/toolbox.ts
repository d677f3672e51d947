import {
  ProtocolError,
  ProtocolErrorCode,
  type CallToolResult,
  type ReadResourceResult,
  type Resource,
  type Tool as ListedTool,
} from '@modelcontextprotocol/server';
import * as z from 'zod';
import { removeOrphanEvidence } from '../../../core/files/agent-folder';
import { firstProblem } from '../../../core/schema/fields';
import { announce } from '../../../workflows/agent/page';
import type { Project } from '../../../workflows/agent/project';
import { explain } from '../../disk/disk-errors';
import { tidyArguments } from './arguments';
import { DRIVING_TOOLS } from './driving';
import { EVIDENCE_TOOLS } from './evidence';
import { FEEDBACK_TOOLS } from './feedback';
import { FINGERPRINT_TOOLS } from './fingerprint';
import { leanTools } from './lean';
import { PHONE_TOOLS } from './phone';
import { errorResult, resourceText, toResult } from './reply';
import { RESOURCES } from './resources';
import { SETUP_TOOLS } from './setup';
import { BadArgument, badArgument, type Tool, type ToolCall } from './tool';

const TOOLS = [
  ...FEEDBACK_TOOLS,
  ...SETUP_TOOLS,
  ...DRIVING_TOOLS,
  ...PHONE_TOOLS,
  ...FINGERPRINT_TOOLS,
  ...EVIDENCE_TOOLS,
];
const LEAN_TOOLS = leanTools(TOOLS);
/** From this version on, a bad argument is a result, which the model sees and can correct. */
const BAD_ARGUMENT_IS_RESULT = '2025-11-25';
const mimeType = 'application/json';

let cleanup: Promise<void> | undefined;

/** Announces the agent to the page. The first time, it also removes leftover evidence. */
export async function arrive(project: Project): Promise<void> {
  await announce(project);
  await (cleanup ??= removeOrphanEvidence(project.ports.tree).catch(() => {}));
}

function invalidParams(message: string): ProtocolError {
  return new ProtocolError(ProtocolErrorCode.InvalidParams, message);
}

function schemaOf({ input }: Tool): z.core.JSONSchema.JSONSchema {
  const schema = z.toJSONSchema(input, {
    io: 'input',
    override({ jsonSchema }) {
      // zod spells out the limits of every integer.
      if (jsonSchema.maximum === Number.MAX_SAFE_INTEGER) delete jsonSchema.maximum;
      if (jsonSchema.minimum === Number.MIN_SAFE_INTEGER) delete jsonSchema.minimum;
    },
  });
  // VS Code has left out tools whose schema names draft 2020-12.
  delete schema.$schema;
  return { ...schema, additionalProperties: false };
}

export function listTools(lean: boolean): ListedTool[] {
  return (lean ? LEAN_TOOLS : TOOLS).map((tool) => ({
    name: tool.name,
    description: tool.description,
    inputSchema: schemaOf(tool) as ListedTool['inputSchema'],
    annotations: {
      readOnlyHint: tool.effect === 'reads',
      destructiveHint: tool.effect === 'phone',
      openWorldHint: tool.effect === 'phone',
    },
  }));
}

export async function callTool(
  name: string,
  args: unknown,
  call: ToolCall,
): Promise<CallToolResult> {
  const { lean, protocolVersion = '' } = call;
  const tool = (lean ? LEAN_TOOLS : TOOLS).find((each) => each.name === name);
  if (!tool) {
    const hidden = TOOLS.some((each) => each.name === name);
    throw invalidParams(
      `Unknown tool ${name}.${hidden ? ' It needs a server without --lean.' : ''}`,
    );
  }
  try {
    const parsed = tool.input.safeParse(tidyArguments(args ?? {}, schemaOf(tool)));
    if (!parsed.success) throw badArgument(`${name}: ${firstProblem(parsed.error)}`);
    await arrive(call.project);
    return toResult(await tool.run(parsed.data, call), lean);
  } catch (error) {
    // Scripts match the code that the full list was released with.
    if (error instanceof BadArgument && (!lean || protocolVersion < BAD_ARGUMENT_IS_RESULT))
      throw invalidParams(error.message);
    return errorResult(explain(error), lean);
  }
}

export function listResources(): Resource[] {
  return RESOURCES.map(({ uri, name, description }) => ({ uri, name, description, mimeType }));
}

export async function readResource(uri: string, call: ToolCall): Promise<ReadResourceResult> {
  const resource = RESOURCES.find((each) => each.uri === uri);
  if (!resource) throw invalidParams(`Unknown resource ${uri}.`);
  const value = await resource.read(call).catch((error: unknown) => {
    throw new Error(explain(error), { cause: error });
  });
  return { contents: [{ uri, mimeType, text: resourceText(value, call.lean) }] };
}
