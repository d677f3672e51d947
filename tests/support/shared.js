import { spawnSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { join, resolve } from 'node:path';

/** The folder of recorded data and the USB rig: the script's argument, or ../shared. */
export function sharedFolder(needs) {
  const folder = resolve(process.argv[2] ?? '../shared');
  if (existsSync(join(folder, needs))) return folder;
  console.error(`${join(folder, needs)} is missing. Pass the folder that holds it after "--".`);
  process.exit(2);
}

/** Runs a command, and ends this process if it fails. */
export function must(command, args, env = {}) {
  const { status } = spawnSync(command, args, {
    stdio: 'inherit',
    env: { ...process.env, ...env },
  });
  if (status !== 0) process.exit(status ?? 1);
}
