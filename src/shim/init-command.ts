import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { InputError, messageOf } from '../core/errors';
import { decodeText } from '../core/text';
import { CLIENTS, type Client } from './client-config';
import { readFlags, SWITCH, TEXT, UsageError } from './flags';
import { OWN_COMMAND } from './installation';
import { projectRoot } from './source-tree';

function clientOf(name: string | undefined, root: string): Client {
  const clients = Object.entries(CLIENTS);
  const found = clients.find(([key, { signs }]) =>
    name === undefined ? signs.some((sign) => existsSync(join(root, sign))) : key === name,
  );
  if (found || name === undefined) return found?.[1] ?? CLIENTS.claude;
  throw new UsageError(`--client takes ${Object.keys(CLIENTS).join(', ')}, not "${name}".`);
}

/** Adds this copy's MCP server to a client's configuration in the project. */
export function init(args: string[]): void {
  const flags = readFlags(args, {
    client: TEXT,
    'project-dir': TEXT,
    'dry-run': SWITCH,
    adb: SWITCH,
  });
  const root = projectRoot(flags['project-dir'] ?? '.', '--project-dir');
  const { title, file, edit, then } = clientOf(flags.client, root);
  const path = join(root, file);
  const [command, bin] = OWN_COMMAND;
  try {
    const before = existsSync(path) ? decodeText(readFileSync(path)) : '';
    const after = edit(before, {
      command,
      args: [bin, 'mcp', '--project-dir', root, ...(flags.adb ? ['--adb'] : [])],
    });
    if (flags['dry-run']) return console.log(`${path} would be:\n\n${after.trimEnd()}`);
    if (after === before) return console.log(`${path} has this server already.`);
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(path, after);
  } catch (error) {
    throw new InputError(
      `${path} was left as it is. ${messageOf(error)} Correct that and run init again.`,
    );
  }
  console.log(
    `Added fixthis-web for ${title} to ${path}. Its paths are this computer's.\n${then} Then ask the agent to work through the FixThis feedback.`,
  );
}
