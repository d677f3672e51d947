import { engines } from '../../../../package.json';
import { adbServerPort, findAdb, isListening } from '../../serve/adb-server';
import { installationAt } from '../../serve/server';
import type { Finding } from './finding';

export function checkNode(): Finding {
  const least = engines.node.replace('>=', '');
  const { node } = process.versions;
  const about = 'Node';
  return node.localeCompare(least, 'en', { numeric: true }) >= 0
    ? { about, state: 'ok', text: `${node} at ${process.execPath}` }
    : { about, state: 'problem', text: `${node} is too old. Install ${least} or later.` };
}

export async function checkPort(port: number): Promise<Finding> {
  const about = `Port ${port}`;
  if (!(await isListening(port))) return { about, state: 'ok', text: 'Free' };
  const running = await installationAt(port);
  if (!running) {
    const text = 'Another program uses it. End that program, or pass --port to serve and mcp.';
    return { about, state: 'problem', text };
  }
  const relay = running.relay ? 'with' : 'without';
  return { about, state: 'ok', text: `fixthis-web serves the page, ${relay} --adb` };
}

/** It starts no adb server, which would take the phone from the page. */
export async function checkAdb(): Promise<Finding> {
  const about = 'adb';
  const port = adbServerPort();
  if (await isListening(port)) {
    const text = `A server runs on port ${port}, and may hold the phone. Pass --adb to share it, or run "adb kill-server".`;
    return { about, state: 'note', text };
  }
  const adb = findAdb();
  if (adb) return { about, state: 'ok', text: `${adb}, not running` };
  const text = 'Not on the PATH or under ANDROID_HOME. Only emulators and Wi-Fi phones need it.';
  return { about, state: 'note', text };
}
