import { existsSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { InputError, messageOf } from '../../core/errors';
import { CLIENTS, type Client } from '../../core/files/client-config';
import { decodeText } from '../../core/text';
import { diskProblem } from '../disk/disk-errors';
import { OWN_COMMAND } from '../disk/installation';
import { makeFolders } from '../disk/make-folders';
import { folderProblem } from '../disk/other-systems';
import { replaceFile } from '../disk/replace-file';
import { projectRoot } from '../disk/source-tree';
import { UsageError } from './arguments';

function clientOf(name: string | undefined, root: string): Client {
  const clients = Object.entries(CLIENTS);
  const found = clients.find(([key, { markers }]) =>
    name === undefined ? markers.some((marker) => existsSync(join(root, marker))) : key === name,
  );
  if (found || name === undefined) return found?.[1] ?? CLIENTS.claude;
  throw new UsageError(`--client takes ${Object.keys(CLIENTS).join(', ')}, not "${name}".`);
}

/** Adds this copy's MCP server to a client's configuration in the project. */
export async function init(flags: {
  client?: string;
  projectDir?: string;
  dryRun?: boolean;
  adb?: boolean;
}): Promise<void> {
  const root = projectRoot(flags.projectDir);
  const { title, file, edit, nextStep } = clientOf(flags.client, root);
  const path = join(root, file);
  const [command, bin] = OWN_COMMAND;
  const problem = folderProblem(root);
  if (problem) console.error(problem);
  let updated: boolean;
  try {
    const before = existsSync(path) ? decodeText(readFileSync(path)) : '';
    const after = edit(before, {
      command,
      args: [bin, 'mcp', '--project-dir', root, '--lean', ...(flags.adb ? ['--adb'] : [])],
    });
    if (flags.dryRun) return console.log(`${path} would be:\n\n${after.trimEnd()}`);
    if (after === before) return console.log(`${path} has this server already.`);
    updated = before.includes(bin);
    await makeFolders(dirname(path));
    await replaceFile(path, after);
  } catch (error) {
    const cause = diskProblem(error) ?? `${messageOf(error)} Correct that and run init again.`;
    throw new InputError(`${path} was left as it is. ${cause}`);
  }
  console.log(
    `${updated ? 'Updated' : 'Added'} fixthis-web for ${title} ${updated ? 'in' : 'to'} ${path}. Its paths are this computer's.\n${nextStep} Then ask the agent to work through the FixThis feedback.`,
  );
}
