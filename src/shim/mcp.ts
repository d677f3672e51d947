import { ProtocolError, Server, type Tool as ListedTool } from '@modelcontextprotocol/server';
import { serveStdio } from '@modelcontextprotocol/server/stdio';
import * as z from 'zod';
import { messageOf } from '../core/errors';
import { FEEDBACK_TOOLS } from './feedback-tools';
import type { Project } from './project';
import { invalidParams, parseArguments, type Tool } from './tool';

function listed({ name, description, input, readOnly }: Tool): ListedTool {
  const schema = { ...z.toJSONSchema(input, { io: 'input' }), additionalProperties: false };
  return {
    name,
    description,
    inputSchema: schema as ListedTool['inputSchema'],
    annotations: { readOnlyHint: readOnly, destructiveHint: false, openWorldHint: false },
  };
}

/** Uses the SDK's low-level server: its high-level one reports bad arguments as tool results. */
export function serveMcp(project: Project, version: string): void {
  serveStdio(() => {
    const server = new Server({ name: 'fixthis-mcp', version }, { capabilities: { tools: {} } });
    server.setRequestHandler('tools/list', () => ({ tools: FEEDBACK_TOOLS.map(listed) }));
    server.setRequestHandler('tools/call', async ({ params }) => {
      const tool = FEEDBACK_TOOLS.find(({ name }) => name === params.name);
      if (!tool) throw invalidParams(`Unknown tool ${params.name}.`);
      try {
        const content = await tool.run(parseArguments(tool, params.arguments), project);
        return { content, isError: false };
      } catch (error) {
        if (error instanceof ProtocolError) throw error;
        return { content: [{ type: 'text', text: messageOf(error) }], isError: true };
      }
    });
    return server;
  });
}
