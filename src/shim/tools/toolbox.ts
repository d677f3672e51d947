import {
  ProtocolError,
  type CallToolResult,
  type ReadResourceResult,
  type Resource,
  type Tool as ListedTool,
} from '@modelcontextprotocol/server';
import * as z from 'zod';
import { messageOf } from '../../core/errors';
import { firstProblem } from '../../core/schema/fields';
import { removeOrphanEvidence } from '../evidence-store';
import { announce } from '../page-link';
import type { Project } from '../project';
import type { ServeOptions } from '../serve';
import { EVIDENCE_TOOLS } from './evidence';
import { FEEDBACK_TOOLS } from './feedback';
import { FINGERPRINT_TOOLS } from './fingerprint';
import { NEXT_TOOL } from './next';
import { PHONE_TOOLS } from './phone';
import { RESOURCES } from './resources';
import { SETUP_TOOLS } from './setup';
import { invalidParams, type Call, type Tool } from './tool';
import { VERIFY_TOOLS } from './verify';

const TOOLS: Tool[] = [
  NEXT_TOOL,
  ...FEEDBACK_TOOLS,
  ...SETUP_TOOLS,
  ...PHONE_TOOLS,
  ...VERIFY_TOOLS,
  ...FINGERPRINT_TOOLS,
  ...EVIDENCE_TOOLS,
];
const JSON_TYPE = 'application/json';

export type Request = Pick<Call, 'signal' | 'progress'>;

/** The tools and resources of one project. */
export class Toolbox {
  readonly #latest: Call['latest'] = {};
  readonly #held: Call['held'] = new Map();
  #swept?: Promise<void>;

  constructor(
    readonly project: Project,
    readonly serving: ServeOptions,
  ) {}

  listTools(): ListedTool[] {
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

  listResources(): Resource[] {
    return RESOURCES.map(({ uri, name, description }) => ({
      uri,
      name,
      description,
      mimeType: JSON_TYPE,
    }));
  }

  async arrive(): Promise<void> {
    const { tree } = this.project;
    await announce(tree);
    await (this.#swept ??= removeOrphanEvidence(tree).catch(() => {}));
  }

  async callTool(name: string, args: unknown, request: Request): Promise<CallToolResult> {
    const tool = TOOLS.find((each) => each.name === name);
    if (!tool) throw invalidParams(`Unknown tool ${name}.`);
    const parsed = tool.input.safeParse(args ?? {});
    if (!parsed.success) throw invalidParams(`${name}: ${firstProblem(parsed.error)}`);
    try {
      await this.arrive();
      return { content: await tool.run(parsed.data, this.#call(request)), isError: false };
    } catch (error) {
      if (error instanceof ProtocolError) throw error;
      return { content: [{ type: 'text', text: messageOf(error) }], isError: true };
    }
  }

  async readResource(uri: string, request: Request): Promise<ReadResourceResult> {
    const resource = RESOURCES.find((each) => each.uri === uri);
    if (!resource) throw invalidParams(`Unknown resource ${uri}.`);
    return {
      contents: [
        {
          uri,
          mimeType: JSON_TYPE,
          text: JSON.stringify(await resource.read(this.#call(request))),
        },
      ],
    };
  }

  #call(request: Request): Call {
    return {
      ...request,
      project: this.project,
      serving: this.serving,
      latest: this.#latest,
      held: this.#held,
    };
  }
}
