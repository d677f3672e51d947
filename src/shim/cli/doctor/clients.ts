import { spawn } from 'node:child_process';
import { existsSync, readFileSync, realpathSync } from 'node:fs';
import { basename, isAbsolute, join, sep } from 'node:path';
import { messageOf } from '../../../core/errors';
import { CLIENTS, type Client, type Launch } from '../../../core/files/client-config';
import { present } from '../../../core/lists';
import { decodeText } from '../../../core/text';
import { OWN_COMMAND } from '../../disk/installation';
import type { Finding } from './finding';

const START_MS = 20_000;
const INITIALIZE = {
  jsonrpc: '2.0',
  id: 1,
  method: 'initialize',
  params: {
    protocolVersion: '2025-06-18',
    capabilities: {},
    clientInfo: { name: 'doctor', version: '1' },
  },
};

/** Resolves to why the server did not answer, or to nothing if it did. */
function startFailure({ command, args }: Launch, cwd: string): Promise<string | undefined> {
  const server = spawn(command, args, { cwd, timeout: START_MS });
  let said = '';
  server.stderr.on('data', (text) => (said += text));
  server.stdin.on('error', () => {}).write(`${JSON.stringify(INITIALIZE)}\n`);
  return new Promise<string | undefined>((resolve) => {
    server.stdout.on('data', (text) => String(text).includes('"serverInfo"') && resolve(undefined));
    server.once('error', (error) => resolve(messageOf(error)));
    server.once('close', () => resolve(said.trim().split('\n', 1)[0] || 'It gave no answer.'));
  }).finally(() => server.kill());
}

/** The file came with the project, so only a Node from outside it is run, and only on this copy. */
function isOwnCopy({ command, args: [bin = '', verb] }: Launch, root: string): boolean {
  const [, own] = OWN_COMMAND;
  const isNode = /^node(\.exe)?$/i.test(basename(command)) && isAbsolute(command);
  const outside = isNode && !realpathSync(command).startsWith(realpathSync(root) + sep);
  return outside && verb === 'mcp' && isAbsolute(bin) && realpathSync(bin) === own;
}

async function checkEntry(
  name: string,
  client: Client,
  root: string,
): Promise<Finding | undefined> {
  const { title: about, file } = client;
  const again = `Run "fixthis-web init --client ${name}".`;
  const problem = (text: string): Finding => ({ about, state: 'problem', text });
  let launch: Launch | undefined;
  try {
    const path = join(root, file);
    launch = existsSync(path) ? client.entryIn(decodeText(readFileSync(path))) : undefined;
  } catch (error) {
    return problem(`${file} cannot be read. ${messageOf(error)} Correct it.`);
  }
  if (!launch) return undefined;
  const missing = [launch.command, launch.args[0] ?? ''].find(
    (path) => isAbsolute(path) && !existsSync(path),
  );
  if (missing) return problem(`${file} names ${missing}, which is gone. ${again}`);
  if (!isOwnCopy(launch, root)) {
    const text = `${file} starts something other than this copy, so it was not tried. ${again}`;
    return { about, state: 'note', text };
  }
  // Loading a bundle would write to the project.
  const args = launch.args.filter(
    (arg, at, all) => !arg.startsWith('--bundle') && all[at - 1] !== '--bundle',
  );
  const failure = await startFailure({ ...launch, args }, root);
  if (failure) return problem(`The server in ${file} does not start. ${failure} ${again}`);
  return { about, state: 'ok', text: `The server in ${file} starts` };
}

export async function checkClients(root: string): Promise<Finding[]> {
  const entries = Object.entries(CLIENTS).map(([name, client]) => checkEntry(name, client, root));
  const findings = present(await Promise.all(entries));
  const text = 'No client in this project has an entry for fixthis-web. Run "fixthis-web init".';
  return findings.length > 0 ? findings : [{ about: 'Agent', state: 'problem', text }];
}
