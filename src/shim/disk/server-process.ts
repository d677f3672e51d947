import { existsSync, readlinkSync } from 'node:fs';
import { hostname } from 'node:os';
import type { ServerProcess } from '../../workflows/agent/presence';
import { isRunning } from './lock';

/** Linux only. A container, or WSL, can have its host's name and process ids of its own. */
const PID_NAMESPACE = '/proc/self/ns/pid';

export function serverProcess(): ServerProcess {
  return {
    pid: process.pid,
    pidSpace: `${hostname()} ${existsSync(PID_NAMESPACE) ? readlinkSync(PID_NAMESPACE) : process.platform}`,
    isRunning,
    repeat(ms, tick, end) {
      const timer = setInterval(tick, ms).unref();
      process.once('beforeExit', () => {
        clearInterval(timer);
        void end();
      });
    },
  };
}
