import { test as base, expect } from '@playwright/test';
import { once } from 'node:events';
import { chmod, mkdir, readFile, writeFile } from 'node:fs/promises';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { mockAdbServer } from '../support/adb-server';
import {
  GUARDED,
  relayStatuses,
  secretOf,
  serveWith,
  upgradeStatus,
  withoutAdb,
} from '../support/relay';
import { freePort } from '../support/shim';

const test = base.extend({
  /** Starts servers beside one mock adb server, and stops them all. */
  // eslint-disable-next-line no-empty-pattern
  start: async ({}, use) => {
    const started = [await mockAdbServer()];
    await use(async (flags, { port, env = withoutAdb(started[0].port) } = {}) => {
      started.push(await serveWith(flags, env, port));
      return started.at(-1);
    });
    await Promise.all(started.map((server) => server.stop()));
  },
});

test('the relay serves its own page with the secret, and nothing else', async ({ start }) => {
  const server = await start(['--adb']);
  expect(await relayStatuses(server)).toEqual(GUARDED);
  expect((await fetch(`http://127.0.0.1:${server.port}/adb`)).status).toBe(403);
  expect(server.stderr).toBe('');
});

test('the secret is new at each start, is not printed, and goes to no other site', async ({
  start,
}) => {
  const [first, second] = [await start(['--adb']), await start(['--adb'])];
  const secret = await secretOf(first);
  expect(secret).toMatch(/^[\w-]{43}$/);
  expect(await secretOf(second)).not.toBe(secret);
  expect(first.stdout).not.toContain(secret);
  for (const headers of [
    {},
    { 'sec-fetch-site': 'cross-site' },
    { 'sec-fetch-site': 'same-site' },
  ]) {
    const said = await (
      await fetch(`http://127.0.0.1:${first.port}/installation.json`, { headers })
    ).text();
    expect(said).toMatch(/^\{"command":.*"relay":true\}$/);
  }
});

test('without --adb there is no relay', async ({ start }) => {
  const server = await start([]);
  expect(await secretOf(server)).toBeUndefined();
  const own = { host: `localhost:${server.port}`, origin: `http://localhost:${server.port}` };
  expect(await upgradeStatus(server, '/adb?secret=', own)).toBe(404);
});

test('a running server is reused, unless it lacks the relay that is asked for', async ({
  start,
}) => {
  const [relaying, plain] = [await start(['--adb']), await start([])];
  for (const [flags, { port, url }] of [
    [['--adb'], relaying],
    [[], relaying],
    [[], plain],
  ]) {
    const again = await start(flags, { port });
    expect(await again.exited).toBe(0);
    expect(again.stdout).toMatch(new RegExp(`already running.* at ${url}`));
  }
  const refused = await start(['--adb'], { port: plain.port });
  expect(await refused.exited).toBe(1);
  expect(refused.stderr).toMatch(/started without --adb, so it has no relay. Stop it/);
});

test('a port that another program has is an error, and no other port is taken', async ({
  start,
}) => {
  const other = createServer((_, response) => response.end('hello')).listen(0, '127.0.0.1');
  await once(other, 'listening');
  const server = await start([], { port: other.address().port });
  other.close();
  expect(await server.exited).toBe(1);
  expect(server.stderr).toMatch(/is in use.*--port/s);
});

test('a bad adb port, and a missing adb, are named', async ({ start }) => {
  const bad = await start(['--adb'], { env: withoutAdb('five') });
  expect(await bad.exited).toBe(1);
  expect(bad.stderr).toContain('ANDROID_ADB_SERVER_PORT is "five"');

  const missing = await start(['--adb'], { env: withoutAdb(await freePort()) });
  await expect.poll(() => missing.stderr).toMatch(/adb is not on the PATH.*adb start-server/);
  expect(missing.stdout).toContain(missing.url);
});

test('the adb under ANDROID_HOME is asked to start a server on the port', async ({
  start,
}, info) => {
  const tools = info.outputPath('sdk/platform-tools');
  await mkdir(tools, { recursive: true });
  await writeFile(join(tools, 'adb'), '#!/bin/sh\necho "$@" >"$0.called"\n');
  await chmod(join(tools, 'adb'), 0o755);
  const adbPort = await freePort();
  const server = await start(['--adb'], {
    env: withoutAdb(adbPort, { ANDROID_HOME: join(tools, '..') }),
  });
  expect(await readFile(join(tools, 'adb.called'), 'utf8')).toBe(`-P ${adbPort} start-server\n`);
  await expect.poll(() => server.stderr).toContain('did not start a server');
});
