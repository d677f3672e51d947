import { Server, type ServerContext } from '@modelcontextprotocol/server';
import { serveStdio } from '@modelcontextprotocol/server/stdio';
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { version } from '../../package.json';
import { readFlags, readPort, SWITCH, TEXT } from './flags';
import { projectRoot } from './source-tree';
import type { Request, Toolbox } from './tools/toolbox';

const INSTRUCTIONS =
  'A person reviews an Android app in a web page, pins elements and writes change requests. ' +
  'Work in a loop: fixthis_next_feedback, make the change, fixthis_resolve_feedback. If there is no review yet, fixthis_open_feedback_console gives the page.';

function requestOf({ mcpReq }: ServerContext): Request {
  const progressToken = mcpReq._meta?.progressToken;
  let progress = 0;
  return {
    signal: mcpReq.signal,
    progress(message) {
      if (progressToken === undefined) return;
      mcpReq
        .notify({
          method: 'notifications/progress',
          params: { progressToken, progress: ++progress, message },
        })
        .catch(() => {});
    },
  };
}

/** Uses the SDK's low-level server: its high-level one reports bad arguments as tool results. */
export async function mcp(args: string[]): Promise<void> {
  const flags = readFlags(args, {
    'project-dir': TEXT,
    package: TEXT,
    bundle: TEXT,
    port: TEXT,
    adb: SWITCH,
  });
  const root = projectRoot(flags['project-dir'] ?? '.', '--project-dir');
  const serving = { port: readPort(flags.port), adb: flags.adb, background: true };

  // The tools load at first use, so that `initialize` does not wait for them.
  let loading: Promise<Toolbox> | undefined;
  const toolbox = (): Promise<Toolbox> =>
    (loading ??= Promise.all([import('./project'), import('./tools/toolbox')]).then(
      ([{ Project }, { Toolbox }]) => new Toolbox(new Project(root, flags.package), serving),
    ));

  if (flags.bundle !== undefined) {
    const { loadBundle } = await import('./bundle-files');
    // Only the protocol may go to stdout.
    for (const problem of (await loadBundle((await toolbox()).project, flags.bundle)).problems)
      console.error(problem);
  }

  serveStdio(() => {
    const server = new Server(
      { name: 'fixthis-mcp', version },
      { capabilities: { tools: {}, resources: {} }, instructions: INSTRUCTIONS },
    );
    server.setRequestHandler('tools/list', async () => {
      const tools = await toolbox();
      // A server that is set up for every project leaves no folder in one that never uses it.
      if (flags['project-dir'] !== undefined || existsSync(join(root, '.fixthis')))
        await tools.arrive();
      return { tools: tools.listTools() };
    });
    server.setRequestHandler('tools/call', async ({ params }, context) =>
      (await toolbox()).callTool(params.name, params.arguments, requestOf(context)),
    );
    server.setRequestHandler('resources/list', async () => ({
      resources: (await toolbox()).listResources(),
    }));
    server.setRequestHandler('resources/templates/list', () => ({ resourceTemplates: [] }));
    server.setRequestHandler('resources/read', async ({ params }, context) =>
      (await toolbox()).readResource(params.uri, requestOf(context)),
    );
    return server;
  });
}
