import type { Root } from '../../core/schema/node';
import type { ListedWindow } from '../commands/dumpsys-window';
import { readSidekickFile, type AppInstance } from '../commands/run-as';
import { pause, within } from '../transport/deadline';
import { CommandError, TimeoutError } from '../transport/errors';
import type { PhoneState } from '../commands/phone-state';
import type { Services } from '../transport/services';
import type { Sidekick } from './client';

/** The pause before the next heartbeat, by how many have failed in a row. */
const BEAT_MS = [1000, 2000, 5000, 10_000, 30_000];
/** The sidekick needs the app's main thread, which may be stuck. */
const TREE_MS = 10_000;

/** FixThis's source index, as an app carries it. */
export interface AppSourceIndex {
  /** Changes with every install. */
  stamp: string;
  /** Left out if the caller has this one already. */
  json?: string;
}

function keyOf({ packageName, userId }: AppInstance): string {
  return `${userId}/${packageName}`;
}

/** The sidekicks of a phone's apps. The one in front gets the heartbeat. */
export class Sidekicks {
  /** Whether the app in front answered its last heartbeat. */
  answering = false;

  readonly #services: Services;
  readonly #onChange: () => void;
  readonly #clients = new Map<string, Sidekick>();
  #front?: { key: string; left: AbortController };

  constructor(services: Services, onChange: () => void) {
    this.#services = services;
    this.#onChange = onChange;
  }

  follow({ packageName, userId }: PhoneState): void {
    const app = packageName ? { packageName, userId } : undefined;
    if ((app && keyOf(app)) === this.#front?.key) return;
    this.#front?.left.abort();
    this.#front = app && { key: keyOf(app), left: new AbortController() };
    this.answering = false;
    if (app && this.#front) void this.#beat(app, this.#front.left.signal);
  }

  /** Nothing if the app in front has no sidekick. Throws if it has one that cannot serve. */
  async roots(state: PhoneState, window: ListedWindow | undefined): Promise<Root[] | undefined> {
    const { packageName, userId, facts } = state;
    const sidekick = packageName && (await this.#find({ packageName, userId }));
    if (!sidekick) return undefined;
    const { readComposeRoots } = await import('./screen');
    const reading = readComposeRoots(sidekick, facts.activityName, window);
    return within(this.#services.stretched(TREE_MS), 'The sidekick', reading).catch(
      (error: unknown) => {
        if (!(error instanceof TimeoutError)) throw error;
        throw new CommandError(
          'The sidekick took too long. The app may be busy, or at a breakpoint.',
        );
      },
    );
  }

  /** @param knownStamp of the index that the caller has */
  async sourceIndex(app: AppInstance, knownStamp?: string): Promise<AppSourceIndex | undefined> {
    const sidekick = await this.#find(app);
    const status = await sidekick?.call('status');
    if (!sidekick || !status?.sourceIndexAvailable) return undefined;
    const stamp = `${app.packageName} ${status.installEpochMillis ?? Date.now()}`;
    if (stamp === knownStamp) return { stamp };
    const { sourceIndex } = await sidekick.call('readSourceIndex');
    return sourceIndex && { stamp, json: JSON.stringify(sourceIndex) };
  }

  /** The client's code is loaded only for an app that needs it. */
  async #find(app: AppInstance): Promise<Sidekick | undefined> {
    const key = keyOf(app);
    if (!(await readSidekickFile(this.#services.shell, app).catch(() => undefined)))
      return undefined;
    const { Sidekick } = await import('./client');
    const client = this.#clients.get(key) ?? new Sidekick(this.#services, app);
    this.#clients.set(key, client);
    return client;
  }

  async #beat(app: AppInstance, left: AbortSignal): Promise<void> {
    const over = (): boolean => left.aborted || this.#services.closed.aborted;
    let sidekick: Sidekick | undefined;
    for (let failures = 0; !over(); await pause(BEAT_MS[failures] ?? 30_000)) {
      let answers = false;
      try {
        sidekick ??= await this.#find(app);
        answers = (await sidekick?.call('heartbeat'))?.connected ?? false;
      } catch {
        // A capture says why. Until then it is enough that the page shows no sidekick.
      }
      failures = answers ? 0 : failures + 1;
      if (over() || answers === this.answering) continue;
      this.answering = answers;
      this.#onChange();
    }
  }
}
