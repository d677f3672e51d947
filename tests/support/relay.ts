import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';
import { WebSocket } from 'ws';
import { freePort } from './shim';
import { STAND_IN_DIST } from './stand-in-build';

/** With this environment no real adb is found, and none but the test's own port is tried. */
export function withoutAdb(adbPort, more) {
  const nowhere = join(STAND_IN_DIST, 'nowhere');
  return {
    PATH: nowhere,
    HOME: nowhere,
    USERPROFILE: nowhere,
    ANDROID_ADB_SERVER_PORT: String(adbPort),
    ...more,
  };
}

/** Runs `fixthis-web serve` until it has printed its address, or has ended. */
export async function serveWith(flags, env, port) {
  port ??= await freePort();
  const bin = join(STAND_IN_DIST, 'shim/fixthis-web.js');
  const child = spawn(process.execPath, [bin, 'serve', '--port', String(port), ...flags], { env });
  const server = {
    port,
    url: `http://localhost:${port}/`,
    stdout: '',
    stderr: '',
    exited: once(child, 'close').then(([status]) => status),
    stop: () => (child.kill(), server.exited),
  };
  for (const name of ['stdout', 'stderr']) child[name].on('data', (text) => (server[name] += text));
  await Promise.race([once(child.stdout, 'data'), server.exited]);
  return server;
}

/** The secret, asked for as the server's own page does. */
export async function secretOf({ port }) {
  const headers = { 'sec-fetch-site': 'same-origin' };
  return (await (await fetch(`http://127.0.0.1:${port}/installation.json`, { headers })).json())
    .relaySecret;
}

/** The HTTP status that a WebSocket to the server gets. */
export function upgradeStatus({ port }, path, headers) {
  const socket = new WebSocket(`ws://127.0.0.1:${port}${path}`, { headers });
  return new Promise((resolve, reject) => {
    socket.on('open', () => resolve(101)).on('error', reject);
    socket.on('unexpected-response', (_, response) => resolve(response.statusCode));
  }).finally(() => socket.terminate());
}

/** The status of each way of asking for the relay, by what is wrong with it. */
export async function relayStatuses(server) {
  const secret = await secretOf(server);
  const own = { host: `localhost:${server.port}`, origin: `http://localhost:${server.port}` };
  const renamed = `rebound.invalid:${server.port}`;
  const path = `/adb?secret=${secret}`;
  const tries = {
    nothing: [path, own],
    'no secret': ['/adb', own],
    'an empty secret': ['/adb?secret=', own],
    'a wrong secret': [`/adb?secret=${[...secret].reverse().join('')}`, own],
    'another origin': [path, { ...own, origin: 'https://other.invalid' }],
    'another port': [path, { ...own, origin: 'http://localhost:1' }],
    'no origin': [path, { host: own.host }],
    'another host': [path, { host: renamed, origin: `http://${renamed}` }],
  };
  const statuses = {};
  for (const [name, [where, headers]] of Object.entries(tries)) {
    statuses[name] = await upgradeStatus(server, where, headers);
  }
  return statuses;
}

export const GUARDED = {
  nothing: 101,
  'no secret': 401,
  'an empty secret': 401,
  'a wrong secret': 401,
  'another origin': 403,
  'another port': 403,
  'no origin': 403,
  'another host': 403,
};
