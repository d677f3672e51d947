#!/usr/bin/env node
import { fileURLToPath } from 'node:url';
import { parseArgs, type ParseArgsConfig } from 'node:util';
import { version } from '../../package.json';
import { InputError, messageOf } from '../core/errors';
import type { Point } from '../core/schema/node';

// Each command loads its own modules, so that none pays for another's start-up.

const DEFAULT_PORT = 4747;

const HELP = `fixthis-web ${version}: point at an Android app and tell a coding agent what to change.

Usage:
  fixthis-web serve [--port PORT]
      Serves the app at http://localhost:${DEFAULT_PORT}/.

  fixthis-web mcp [--project-dir DIR] [--bundle FILE]
      Runs the MCP server on stdio for the feedback in DIR/.fixthis (default: here).
      --bundle first unpacks a .fixthis.zip into it.

  fixthis-web locate [--project DIR] --dump FILE --at X,Y [--at X,Y ...]
                     [--comment TEXT] [--index FILE] [--json]
      Finds the source line of the element at each point of a uiautomator dump.
      --comment also finds where to make that change. --index adds a FixThis source index.

  fixthis-web index [--project DIR]
      Prints the project's index as a FixThis source index.

  fixthis-web --help | --version
`;

class UsageError extends Error {}

const TEXT = { type: 'string' } as const;

function readFlags<const Options extends ParseArgsConfig['options']>(
  args: string[],
  options: Options,
) {
  try {
    return parseArgs({ args, options }).values;
  } catch (error) {
    throw new UsageError(messageOf(error));
  }
}

async function serve(args: string[]): Promise<void> {
  const { port = String(DEFAULT_PORT) } = readFlags(args, { port: TEXT });
  if (!/^\d+$/.test(port) || Number(port) < 1 || Number(port) > 65535) {
    throw new UsageError(`--port takes a number from 1 to 65535, not "${port}".`);
  }
  const app = fileURLToPath(new URL(/* @vite-ignore */ '../app', import.meta.url));
  const { serveApp } = await import('./serve');
  console.log(`fixthis-web is running at ${await serveApp(app, Number(port))}`);
}

async function mcp(args: string[]): Promise<void> {
  const flags = readFlags(args, { 'project-dir': TEXT, bundle: TEXT });
  const [{ Project }, { serveMcp }] = await Promise.all([import('./project'), import('./mcp')]);
  const project = new Project(flags['project-dir'] ?? '.');
  if (flags.bundle !== undefined) {
    // Only the protocol may go to stdout.
    for (const problem of await project.loadBundle(flags.bundle)) console.error(problem);
  }
  serveMcp(project, version);
}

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

async function run(argv: string[]): Promise<void> {
  const [command, ...args] = argv;
  if (!command || argv.includes('--help') || argv.includes('-h')) process.stdout.write(HELP);
  else if (command === '--version' || command === '-v') console.log(version);
  else if (command === 'serve') await serve(args);
  else if (command === 'mcp') await mcp(args);
  else if (command === 'locate') await locate(args);
  else if (command === 'refind') await refind(args);
  else if (command === 'index') await index(args);
  else throw new UsageError(`Unknown command "${command}".`);
}

run(process.argv.slice(2)).catch((error: unknown) => {
  const usage = error instanceof UsageError;
  const expected = usage || error instanceof InputError;
  console.error('fixthis-web:', expected ? error.message : error);
  if (usage) console.error('Run "fixthis-web --help" for the commands.');
  process.exitCode = usage ? 2 : 1;
});
