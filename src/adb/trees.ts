import type { Dump } from '../core/screen/dump';
import type { Actions } from './actions';
import type { Shell } from './transport/shell';

/** uiautomator dumps only after this long without a change. */
export const IDLE_MS = 1000;
/** An `input` command returns a little after the app has begun to react. */
const INPUT_EXIT_MS = 50;

export interface TimedDump {
  dump: Dump;
  /** By `performance.now()`. */
  begunAt: number;
  landedAt: number;
  /** An action came too late for the dump to show its result. */
  outdated: boolean;
}

/** The XML parser is a tenth of the first load, so it is fetched once a phone is connected. */
const loadUiautomator = () => import('./commands/uiautomator');

/** A phone serves one UiAutomation client and kills a second, so callers share the running dump. */
export class Trees {
  readonly #shell: Shell;
  readonly #actions: Actions;
  readonly #swept: Promise<unknown>;
  /** With the revision that the actions had when it was begun. */
  #running?: { dump: Promise<TimedDump>; revision: number };

  constructor(shell: Shell, actions: Actions) {
    this.#shell = shell;
    this.#actions = actions;
    this.#swept = loadUiautomator()
      .then(({ sweepDumps }) => sweepDumps(shell))
      .catch(() => {});
  }

  /** Never gives a dump that was begun before the last action. That one is waited out. */
  async dump(): Promise<TimedDump> {
    const asked = this.#actions.revision;
    while (this.#running && this.#running.revision < asked)
      await this.#running.dump.catch(() => {});
    this.#running ??= {
      revision: this.#actions.revision,
      dump: this.#dump().finally(() => (this.#running = undefined)),
    };
    return this.#running.dump;
  }

  async #dump(): Promise<TimedDump> {
    const actions = this.#actions;
    await this.#swept;
    const { dumpTree } = await loadUiautomator();
    const { revision } = actions;
    const begunAt = performance.now();
    const dump = await dumpTree(this.#shell);
    const landedAt = performance.now();
    // An earlier action restarted uiautomator's wait for an idle screen, so its result is in the dump.
    const late =
      actions.revision !== revision && landedAt - actions.lastAt < IDLE_MS - INPUT_EXIT_MS;
    return { dump, begunAt, landedAt, outdated: late || actions.underWay };
  }
}
