#!/usr/bin/env node
import { fileURLToPath } from 'node:url';
import { parseArgs } from 'node:util';
import { version } from '../../package.json';
import { InputError, messageOf } from '../core/errors';
import { serveMcp } from './mcp';
import { Project } from './project';
import { DEFAULT_PORT, serveApp } from './serve';

const HELP = `fixthis-web ${version}: point at an Android app and tell a coding agent what to change.

Usage:
  fixthis-web serve [--port PORT]
      Serves the app at http://localhost:${DEFAULT_PORT}/.

  fixthis-web mcp [--project-dir DIR] [--bundle FILE]
      Runs the MCP server on stdio for the feedback in DIR/.fixthis (default: here).
      --bundle first unpacks a .fixthis.zip into it.

  fixthis-web --help | --version
`;

class UsageError extends Error {}

function readFlags<Name extends string>(
  args: string[],
  names: Name[],
): Partial<Record<Name, string>> {
  const options = Object.fromEntries(names.map((name) => [name, { type: 'string' as const }]));
  try {
    return parseArgs({ args, options }).values as Partial<Record<Name, string>>;
  } catch (error) {
    throw new UsageError(messageOf(error));
  }
}

async function serve(args: string[]): Promise<void> {
  const { port = String(DEFAULT_PORT) } = readFlags(args, ['port']);
  if (!/^\d+$/.test(port) || Number(port) < 1 || Number(port) > 65535) {
    throw new UsageError(`--port takes a number from 1 to 65535, not "${port}".`);
  }
  const app = fileURLToPath(new URL(/* @vite-ignore */ '../app', import.meta.url));
  console.log(`fixthis-web is running at ${await serveApp(app, Number(port))}`);
}

async function mcp(args: string[]): Promise<void> {
  const flags = readFlags(args, ['project-dir', 'bundle']);
  const project = await Project.open(flags['project-dir'] ?? '.');
  if (flags.bundle !== undefined) {
    // Only the protocol may go to stdout.
    for (const problem of await project.loadBundle(flags.bundle)) console.error(problem);
  }
  serveMcp(project, version);
}

async function run(argv: string[]): Promise<void> {
  const [command, ...args] = argv;
  if (!command || argv.includes('--help') || argv.includes('-h')) process.stdout.write(HELP);
  else if (command === '--version' || command === '-v') console.log(version);
  else if (command === 'serve') await serve(args);
  else if (command === 'mcp') await mcp(args);
  else throw new UsageError(`Unknown command "${command}".`);
}

run(process.argv.slice(2)).catch((error: unknown) => {
  const usage = error instanceof UsageError;
  const expected = usage || error instanceof InputError;
  console.error('fixthis-web:', expected ? error.message : error);
  if (usage) console.error('Run "fixthis-web --help" for the commands.');
  process.exitCode = usage ? 2 : 1;
});
