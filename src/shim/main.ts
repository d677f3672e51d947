#!/usr/bin/env node
import { version } from '../../package.json';
import { InputError } from '../core/errors';
import type { Point } from '../core/schema/node';
import { DEFAULT_PORT, readFlags, TEXT, UsageError } from './flags';

// Each command loads its own modules, so that none pays for another's start-up.

const HELP = `fixthis-web ${version}: point at an Android app and tell a coding agent what to change.

Usage:
  fixthis-web serve [--port PORT] [--adb]
      Serves the app at http://localhost:${DEFAULT_PORT}/.
      --adb also reaches emulators and phones through the local adb server.

  fixthis-web init [--client claude|cursor|codex|vscode] [--project-dir DIR] [--adb] [--dry-run]
      Adds the MCP server to that client's configuration in DIR (default: here).

  fixthis-web mcp [--project-dir DIR] [--package ID] [--bundle FILE] [--port PORT] [--adb]
      Runs the MCP server on stdio for the feedback in DIR/.fixthis.
      --bundle first loads a .fixthis.zip, or the folder that it unzips to.
      --port and --adb are for when it serves the app.

  fixthis-web handoff [BUNDLE] [--project-dir DIR] [--session ID]
      Prints the open requests as Markdown, for an agent without MCP.

  fixthis-web export [--project-dir DIR] [--session ID] [--out FILE]
      Writes a bundle with the agents' outcomes, for the reviewer to import.

  fixthis-web locate [--project DIR] --dump FILE --at X,Y [--at X,Y ...]
                     [--comment TEXT] [--index FILE] [--json]
      Finds the source line of the element at each point of a uiautomator dump.
      --comment also finds where to make that change. --index adds a FixThis source index.

  fixthis-web index [--project DIR]
      Prints the project's index as a FixThis source index.

  fixthis-web refind --before FILE --after FILE --bounds=L,T,R,B [--bounds=...] [--json]
      Finds the elements of one dump again in a later one.

  fixthis-web --help | --version
`;

function readPoint(text: string): Point {
  const match = /^\s*(\d+(?:\.\d+)?)\s*,\s*(\d+(?:\.\d+)?)\s*$/.exec(text);
  if (!match) throw new UsageError(`--at takes a point such as 540,1200, not "${text}".`);
  return { xInWindow: Number(match[1]), yInWindow: Number(match[2]) };
}

async function locate(args: string[]): Promise<void> {
  const flags = readFlags(args, {
    project: TEXT,
    dump: TEXT,
    at: { type: 'string', multiple: true },
    comment: TEXT,
    index: TEXT,
    json: { type: 'boolean' },
  });
  const { project = '.', dump, at, comment = '', index: upstreamIndex, json = false } = flags;
  if (!dump || !at) throw new UsageError('locate needs --dump FILE and at least one --at X,Y.');
  const options = { project, dump, taps: at.map(readPoint), comment, upstreamIndex, json };
  console.log(await (await import('./source-commands')).locate(options));
}

async function index(args: string[]): Promise<void> {
  const { project = '.' } = readFlags(args, { project: TEXT, json: { type: 'boolean' } });
  console.log(await (await import('./source-commands')).printIndex(project));
}

async function refind(args: string[]): Promise<void> {
  const {
    before,
    after,
    bounds,
    json = false,
  } = readFlags(args, {
    before: TEXT,
    after: TEXT,
    bounds: { type: 'string', multiple: true },
    json: { type: 'boolean' },
  });
  if (!before || !after || !bounds) {
    throw new UsageError(
      'refind needs --before FILE, --after FILE and at least one --bounds=L,T,R,B.',
    );
  }
  const boxes = bounds.map((text) => {
    const edges = text.split(',').map((edge) => (edge.trim() ? Number(edge) : NaN));
    const [left = 0, top = 0, right = 0, bottom = 0] = edges;
    if (edges.length === 4 && edges.every(Number.isFinite) && left < right && top < bottom) {
      return { left, top, right, bottom };
    }
    throw new UsageError(
      `--bounds takes left,top,right,bottom such as 0,60,540,120, not "${text}".`,
    );
  });
  console.log((await import('./refind-command')).refindInDumps({ before, after, boxes, json }));
}

const COMMANDS = new Map<string, (args: string[]) => Promise<void>>([
  ['serve', async (args) => (await import('./serve-command')).serve(args)],
  ['init', async (args) => (await import('./init-command')).init(args)],
  ['mcp', async (args) => (await import('./mcp')).mcp(args)],
  ['handoff', async (args) => (await import('./bundle-commands')).printHandoff(args)],
  ['export', async (args) => (await import('./bundle-commands')).exportBundle(args)],
  ['locate', locate],
  ['index', index],
  ['refind', refind],
]);

async function run(argv: string[]): Promise<void> {
  const [name, ...args] = argv;
  if (!name || argv.includes('--help') || argv.includes('-h'))
    return void process.stdout.write(HELP);
  if (name === '--version' || name === '-v') return console.log(version);
  const command = COMMANDS.get(name);
  if (!command) throw new UsageError(`Unknown command "${name}".`);
  await command(args);
}

run(process.argv.slice(2)).catch((error: unknown) => {
  const usage = error instanceof UsageError;
  const expected = usage || error instanceof InputError;
  console.error('fixthis-web:', expected ? error.message : error);
  if (usage) console.error('Run "fixthis-web --help" for the commands.');
  process.exitCode = usage ? 2 : 1;
});
