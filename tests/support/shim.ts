import { Client } from '@modelcontextprotocol/client';
import { StdioClientTransport } from '@modelcontextprotocol/client/stdio';
import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { createServer } from 'node:net';
import { join } from 'node:path';
import { DIST } from './stand-in-build';

export const BIN = join(DIST, 'shim/fixthis-web.js');

/** No test writes to the user's own cache folder. */
export const TEST_CACHE = join(DIST, '../test-results/cache');

export async function freePort() {
  const probe = createServer().listen(0, '127.0.0.1');
  await once(probe, 'listening');
  const { port } = probe.address();
  await new Promise((resolve) => probe.close(resolve));
  return port;
}

/** Runs `fixthis-web serve` from a build, and returns the address that it prints. */
export async function serve(dist = DIST, port) {
  const args = ['serve', '--port', String(port ?? (await freePort()))];
  const child = spawn(process.execPath, [join(dist, 'shim/fixthis-web.js'), ...args], {
    stdio: ['ignore', 'pipe', 'inherit'],
  });
  const exited = once(child, 'exit');
  const [line] = await Promise.race([once(child.stdout, 'data'), exited]);
  return {
    url: /http:\S+/.exec(String(line))[0],
    async stop() {
      child.kill();
      await exited;
    },
  };
}

/** A real MCP client on `fixthis-web mcp`. */
export async function startAgent(projectDir, bundle, flags = [], cache = TEST_CACHE) {
  const client = new Client({ name: 'test-agent', version: '1' });
  const args = [
    BIN,
    'mcp',
    '--project-dir',
    projectDir,
    ...(bundle ? ['--bundle', bundle] : []),
    ...flags,
  ];
  await client.connect(
    new StdioClientTransport({ command: process.execPath, args, env: { XDG_CACHE_HOME: cache } }),
  );
  const raw = (name, args = {}, options) =>
    client.callTool({ name: `fixthis_${name}`, arguments: args }, options);
  return {
    client,
    raw,
    /** The JSON of a successful call, with its Markdown and pictures if it has any. */
    async call(name, args) {
      const { content, isError } = await raw(name, args);
      if (isError) throw new Error(content[0].text);
      const images = content
        .filter(({ type }) => type === 'image')
        .map(({ data }) => Buffer.from(data, 'base64'));
      return {
        ...JSON.parse(content[0].text),
        ...(content[1]?.text && { markdown: content[1].text }),
        ...(images.length > 0 && { images }),
      };
    },
  };
}

/** Runs one command of the built shim to its end. */
export function runCommand(args, options = {}) {
  return spawnSync(process.execPath, [BIN, ...args], {
    encoding: 'utf8',
    env: { ...process.env, XDG_CACHE_HOME: TEST_CACHE },
    ...options,
  });
}
