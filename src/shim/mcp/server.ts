import { Server, type ServerContext } from '@modelcontextprotocol/server';
import { serveStdio } from '@modelcontextprotocol/server/stdio';
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { version } from '../../../package.json';
import { SCREEN_TEXT_NOTE } from '../../core/handoff/screen-text';
import type { Project } from '../../workflows/agent/project';
import { projectRoot } from '../disk/source-tree';
import type { ToolCall } from './tools/tool';

const INSTRUCTIONS =
  'A person reviews an Android app in a web page, pins elements and writes change requests. ' +
  'Work in a loop: fixthis_next_feedback, make the change, install it, fixthis_verify_feedback, fixthis_resolve_feedback. If there is no review yet, fixthis_open_feedback_console gives the page. ' +
  'Tools that use the phone need that page open, with "Let the agent use the phone" on. ' +
  SCREEN_TEXT_NOTE;

interface McpFlags {
  projectDir?: string;
  package?: string;
  bundle?: string;
  port: number;
  adb?: boolean;
  lean?: boolean;
}

function progressReporter({ mcpReq }: ServerContext): ToolCall['progress'] {
  const progressToken = mcpReq._meta?.progressToken;
  let progress = 0;
  return (message) => {
    if (progressToken === undefined) return;
    const params = { progressToken, progress: ++progress, message };
    mcpReq.notify({ method: 'notifications/progress', params }).catch(() => {});
  };
}

/** Uses the SDK's low-level server: its high-level one checks arguments before we can tidy them. */
export async function serveMcp(flags: McpFlags): Promise<void> {
  const root = projectRoot(flags.projectDir);
  const lean = flags.lean ?? false;
  const serving = { port: flags.port, adb: flags.adb, background: true };

  // The tools and the project load at first use, so that `initialize` does not wait for them.
  const toolbox = () => import('./tools/toolbox');
  let opening: Promise<Project> | undefined;
  const project = (): Promise<Project> =>
    (opening ??= import('../disk/project').then(({ openProject }) =>
      openProject(root, flags.package),
    ));
  const callOf = async (server: Server, context: ServerContext): Promise<ToolCall> => ({
    project: await project(),
    serving,
    lean,
    protocolVersion: server.getNegotiatedProtocolVersion(),
    signal: context.mcpReq.signal,
    progress: progressReporter(context),
  });

  if (flags.bundle !== undefined) {
    const { loadBundle } = await import('../disk/project');
    const { problems } = await loadBundle(await project(), flags.bundle);
    // Only the protocol may go to stdout.
    for (const problem of problems) console.error(problem);
  }

  serveStdio(() => {
    const server = new Server(
      { name: 'fixthis-mcp', version },
      { capabilities: { tools: {}, resources: {} }, instructions: INSTRUCTIONS },
    );
    server.setRequestHandler('tools/list', async () => {
      const { arrive, listTools } = await toolbox();
      // A server that is set up for every project leaves no folder in one that never uses it.
      if (flags.projectDir !== undefined || existsSync(join(root, '.fixthis')))
        await arrive(await project());
      return { tools: listTools(lean) };
    });
    server.setRequestHandler('tools/call', async ({ params }, context) =>
      (await toolbox()).callTool(params.name, params.arguments, await callOf(server, context)),
    );
    server.setRequestHandler('resources/list', async () => ({
      resources: (await toolbox()).listResources(),
    }));
    server.setRequestHandler('resources/templates/list', () => ({ resourceTemplates: [] }));
    server.setRequestHandler('resources/read', async ({ params }, context) =>
      (await toolbox()).readResource(params.uri, await callOf(server, context)),
    );
    return server;
  });
}
