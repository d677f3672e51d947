import { spawn } from 'node:child_process';
import { existsSync } from 'node:fs';
import { connect, type Socket } from 'node:net';
import { homedir } from 'node:os';
import { delimiter, join } from 'node:path';
import { InputError } from '../../core/errors';
import { present } from '../../core/lists';

const START_MS = 15_000;

export function adbServerPort(): number {
  const port = process.env.ANDROID_ADB_SERVER_PORT?.trim() || '5037';
  if (/^\d+$/.test(port) && Number(port) >= 1 && Number(port) <= 65535) return Number(port);
  throw new InputError(
    `ANDROID_ADB_SERVER_PORT is "${port}", which is no port. Set it to a number from 1 to 65535, or unset it.`,
  );
}

export function connectAdbServer(port: number): Socket {
  return connect({ port, host: '127.0.0.1', noDelay: true });
}

export function isListening(port: number): Promise<boolean> {
  const socket = connectAdbServer(port);
  return new Promise<boolean>((resolve) => {
    socket.once('connect', () => resolve(true)).once('error', () => resolve(false));
  }).finally(() => socket.destroy());
}

/** Android Studio installs adb without putting it on the PATH. */
export function findAdb(): string | undefined {
  const { PATH = '', ANDROID_HOME, ANDROID_SDK_ROOT, LOCALAPPDATA } = process.env;
  const sdks = present([
    ANDROID_HOME,
    ANDROID_SDK_ROOT,
    LOCALAPPDATA && join(LOCALAPPDATA, 'Android/Sdk'),
    join(homedir(), 'Library/Android/sdk'),
    join(homedir(), 'Android/Sdk'),
  ]);
  return [...present(PATH.split(delimiter)), ...sdks.map((sdk) => join(sdk, 'platform-tools'))]
    .map((folder) => join(folder, process.platform === 'win32' ? 'adb.exe' : 'adb'))
    .find((file) => existsSync(file));
}

/** Starts the adb server unless it runs. Resolves to what the user must do if that fails. */
export async function ensureAdbServer(port: number): Promise<string | undefined> {
  if (await isListening(port)) return undefined;
  const adb = findAdb();
  if (!adb) {
    return `No adb server runs on port ${port}, and adb is not on the PATH or under ANDROID_HOME. Start Android Studio, or install the Android platform tools and run "adb start-server". The page then finds it by itself.`;
  }
  // The server outlives the command, and would keep any pipe open.
  const starting = spawn(adb, ['-P', String(port), 'start-server'], {
    stdio: 'ignore',
    timeout: START_MS,
  });
  await new Promise((resolve) => starting.once('exit', resolve).once('error', resolve));
  if (await isListening(port)) return undefined;
  return `${adb} did not start a server on port ${port}. Run "adb start-server" to see why. The page finds it by itself once it runs.`;
}
