import {
  ProtocolError,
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
import { EVIDENCE_TOOLS } from './evidence';
import { FEEDBACK_TOOLS } from './feedback';
import { FINGERPRINT_TOOLS } from './fingerprint';
import { PHONE_TOOLS } from './phone';
import { RESOURCES } from './resources';
import { SETUP_TOOLS } from './setup';
import { invalidParams, type ToolCall } from './tool';

const TOOLS = [
  ...FEEDBACK_TOOLS,
  ...SETUP_TOOLS,
  ...PHONE_TOOLS,
  ...FINGERPRINT_TOOLS,
  ...EVIDENCE_TOOLS,
];
const mimeType = 'application/json';

let cleanup: Promise<void> | undefined;

/** Announces the agent to the page. The first time, it also removes leftover evidence. */
export async function arrive(project: Project): Promise<void> {
  await announce(project);
  await (cleanup ??= removeOrphanEvidence(project.ports.tree).catch(() => {}));
}

export function listTools(): ListedTool[] {
  return TOOLS.map(({ name, description, input, effect }) => ({
    name,
    description,
    inputSchema: {
      ...z.toJSONSchema(input, { io: 'input' }),
      additionalProperties: false,
    } as ListedTool['inputSchema'],
    annotations: {
      readOnlyHint: effect === 'reads',
      destructiveHint: effect === 'phone',
      openWorldHint: effect === 'phone',
    },
  }));
}

export async function callTool(
  name: string,
  args: unknown,
  call: ToolCall,
): Promise<CallToolResult> {
  const tool = TOOLS.find((each) => each.name === name);
  if (!tool) throw invalidParams(`Unknown tool ${name}.`);
  const parsed = tool.input.safeParse(args ?? {});
  if (!parsed.success) throw invalidParams(`${name}: ${firstProblem(parsed.error)}`);
  try {
    await arrive(call.project);
    return { content: await tool.run(parsed.data, call), isError: false };
  } catch (error) {
    if (error instanceof ProtocolError) throw error;
    return { content: [{ type: 'text', text: explain(error) }], isError: true };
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
  return { contents: [{ uri, mimeType, text: JSON.stringify(value) }] };
}
