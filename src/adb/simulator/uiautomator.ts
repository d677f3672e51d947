import { pause } from '../transport/deadline';
import type { Desktop } from './desktop';
import { dumpXml } from './dump-xml';
import type { Reply } from './reply';
import { SYSTEM_UI } from './system-apps';
import { focusedWidget } from './windows';

const FAULTS = {
  'never-idle': 'ERROR: could not get idle state.\n',
  'null-root': 'ERROR: null root node returned by UiTestAutomationBridge.\n',
  killed: 'Killed \n',
};
/** uiautomator gives up after so many times the idle time. */
const PATIENCE = 10;

/** `uiautomator dump`, of which only one can run. */
export class SimulatedUiautomator {
  /** How many were begun. */
  count = 0;
  #running = false;

  constructor(
    readonly desktop: Desktop,
    readonly files: Map<string, string>,
  ) {}

  async dump(args: string[]): Promise<Reply> {
    const { settings } = this.desktop;
    this.count++;
    if (this.#running) return { stderr: FAULTS.killed, exitCode: 137 };
    this.#running = true;
    await pause(settings.treeMs);
    const idle = await this.#becomesIdle(args.includes('--compressed'));
    const reply = idle ? this.#write(args.at(-1) ?? '') : { stderr: FAULTS['never-idle'] };
    if (settings.treeExitMs) await pause(settings.treeExitMs);
    this.#running = false;
    return reply;
  }

  async #becomesIdle(compressed: boolean): Promise<boolean> {
    const { idleMs, treeFault } = this.desktop.settings;
    const restless = treeFault === 'never-idle' || (treeFault === 'ticking' && !compressed);
    if (!idleMs) return !restless;
    const since = Date.now();
    while (Date.now() - since < idleMs * PATIENCE) {
      const quiet = restless ? 0 : Date.now() - Math.max(since, this.desktop.changedAt);
      if (quiet >= idleMs) return true;
      await pause(idleMs - quiet);
    }
    return false;
  }

  #write(file: string): Reply {
    const { desktop } = this;
    const { settings } = desktop;
    const fault = settings.treeFault;
    desktop.checkTimeout();
    if (fault === 'null-root-once') settings.treeFault = undefined;
    if (fault === 'killed') return { stderr: FAULTS.killed };
    if (fault?.startsWith('null-root') || settings.asleep) return { stderr: FAULTS['null-root'] };
    const front = settings.locked ? SYSTEM_UI : desktop.front;
    const owner = settings.strayDumps ? 'com.example.launcher' : front;
    if (settings.strayDumps) settings.strayDumps--;
    this.files.set(file, dumpXml(focusedWidget(desktop, settings), owner, settings.displayScale));
    return { stdout: `UI hierchary dumped to: ${file}\n` };
  }
}
