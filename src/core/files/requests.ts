import { InputError, messageOf } from '../errors';
import { queue } from '../queue';
import { firstProblem } from '../schema/fields';
import { PageAction, PageRequest, PageResponse } from '../schema/request';
import { REQUESTS_DIR, RESPONSES_DIR } from '../session/layout';
import { jsonBytes } from '../text';
import { readJson, unlessDamaged, type FileTree } from './file-tree';

const ACCEPT_MS = 2000;
/** Time to notice an acceptance that was written just before the deadline. */
const GRACE_MS = 300;
/** How long the page may be silent. An older one sends no beat, and waits up to 25 s for a tree, twice. */
const SILENCE_MS = 55_000;
const POLL_MS = 40;
const BEAT_MS = 2000;
/** How long the page waits for the shim to send a beat back. */
const ECHO_MS = 10_000;

export interface Clock {
  now(): number;
  pause(ms: number): Promise<void>;
}

export interface ShimClock extends Clock {
  /** Milliseconds that go on evenly when the wall clock is set. */
  uptime(): number;
}

const SILENT_PAGE =
  'PAGE_NOT_ANSWERING: The fixthis-web page is closed, the browser has frozen its tab, or its permission for this folder has lapsed. ' +
  'Ask the reviewer to open the page (fixthis_open_feedback_console gives the address), link this project, and turn on "Let the agent use the phone".';
const UNFINISHED =
  'PAGE_NOT_ANSWERING: The page began this and did not finish. It may have been closed. Look at the phone before you try again.';

/** The shim's side: asks the page, and returns its result. */
export async function askPage(
  tree: FileTree,
  { id, to, action }: { id: string; to?: string; action: PageAction },
  { now, uptime, pause }: ShimClock,
  { signal, progress }: { signal?: AbortSignal; progress?(message: string): void } = {},
): Promise<unknown> {
  const requestFile = `${REQUESTS_DIR}/${id}.json`;
  const responseFile = `${RESPONSES_DIR}/${id}.json`;
  const deadlineEpochMillis = now() + ACCEPT_MS;
  let givesUpAt = uptime() + ACCEPT_MS + GRACE_MS;
  let heard: number | undefined;
  let echoed = 0;
  const write = async (beat: number): Promise<void> => {
    const request: PageRequest = { version: 1, to, deadlineEpochMillis, action, beat };
    await tree.write(requestFile, jsonBytes(request));
    echoed = beat;
  };
  try {
    await write(0);
    for (; ; await pause(POLL_MS)) {
      const overdue = uptime() > givesUpAt;
      // Windows can refuse a read while the page replaces the file.
      const response = await readJson(tree, responseFile, PageResponse).catch(() => undefined);
      signal?.throwIfAborted();
      if (response?.state === 'done') return response.result;
      if (response?.state === 'failed') throw new InputError(response.message);
      const beat = response && (response.beat ?? 0);
      if (beat !== undefined && beat !== heard) {
        heard = beat;
        givesUpAt = uptime() + ACCEPT_MS + SILENCE_MS;
        if (beat > 0) progress?.(response?.progress ?? 'The page is at work');
      } else if (overdue) throw new InputError(heard === undefined ? SILENT_PAGE : UNFINISHED);
      // Windows refuses to replace a file that the page is reading, so the next round tries again.
      if (heard && heard !== echoed) await write(heard).catch(() => {});
    }
  } finally {
    await tree.remove(requestFile);
    await tree.remove(responseFile);
  }
}

/** The page's side of one request, from its acceptance until its files are gone. */
export class AcceptedRequest {
  readonly #requestFile: string;
  readonly #responseFile: string;
  readonly #writes = queue();
  #beat = 0;
  #progress?: string;
  #sinceWriteMs = 0;
  #answered = false;

  constructor(
    private readonly tree: FileTree,
    private readonly clock: Clock,
    name: string,
    private readonly request: PageRequest,
  ) {
    this.#requestFile = `${REQUESTS_DIR}/${name}`;
    this.#responseFile = `${RESPONSES_DIR}/${name}`;
  }

  /** Does nothing if the shim gave up while the request waited for its turn. */
  async carryOut(perform: (action: PageAction) => Promise<unknown>): Promise<void> {
    const late = this.clock.now() > this.request.deadlineEpochMillis;
    const wanted = await (late ? this.shimWaits() : this.#isPending());
    const response = wanted
      ? await this.#responseOf(perform)
      : ({ state: 'failed', message: UNFINISHED } as const);
    this.#answered = true;
    this.#sinceWriteMs = 0;
    await this.#writes(async () => {
      if (await this.#isPending()) await this.tree.write(this.#responseFile, jsonBytes(response));
      else await this.tree.remove(this.#responseFile);
    });
  }

  /** Sends a beat, and waits for it to come back. A shim that was killed leaves its request, and sends none. */
  async shimWaits(progress = this.#progress): Promise<boolean> {
    if (this.request.beat === undefined) return this.#isPending();
    this.#progress = progress;
    const beat = await this.#sendBeat();
    for (let waited = 0; waited < ECHO_MS && (await this.#isPending()); waited += POLL_MS) {
      // The browser fails a read of a file that is replaced meanwhile.
      const echo = await readJson(this.tree, this.#requestFile, PageRequest).catch(() => undefined);
      if ((echo?.beat ?? 0) >= beat) return true;
      await this.clock.pause(POLL_MS);
    }
    return false;
  }

  /**
   * Shows that the page is at work, and later removes the files that a killed shim left.
   * @returns whether it needs to be called again
   */
  async tend(elapsedMs: number): Promise<boolean> {
    this.#sinceWriteMs += elapsedMs;
    if (!this.#answered) {
      if (this.#sinceWriteMs >= BEAT_MS) await this.#sendBeat();
      return true;
    }
    const fetched = !(await this.tree.stat(this.#requestFile));
    if (!fetched && this.#sinceWriteMs < SILENCE_MS) return true;
    await this.tree.remove(this.#requestFile);
    await this.tree.remove(this.#responseFile);
    return false;
  }

  /** The shim removes a request that it has given up. */
  async #isPending(): Promise<boolean> {
    const { beat, deadlineEpochMillis } = this.request;
    // An older shim gives up after a fixed time.
    if (beat === undefined && this.clock.now() > deadlineEpochMillis + SILENCE_MS) return false;
    return (await this.tree.stat(this.#requestFile)) !== undefined;
  }

  async #sendBeat(): Promise<number> {
    const beat = ++this.#beat;
    this.#sinceWriteMs = 0;
    const response: PageResponse = { state: 'accepted', beat, progress: this.#progress };
    await this.#writes(async () => {
      // The next beat makes up for one that could not be written.
      if (!this.#answered)
        await this.tree.write(this.#responseFile, jsonBytes(response)).catch(() => {});
    });
    return beat;
  }

  async #responseOf(perform: (action: PageAction) => Promise<unknown>): Promise<PageResponse> {
    const action = PageAction.safeParse(this.request.action);
    if (!action.success) {
      const message = `The page does not know this request (${firstProblem(action.error)}). Ask the reviewer to update it.`;
      return { state: 'failed', message };
    }
    try {
      return { state: 'done', result: (await perform(action.data)) ?? null };
    } catch (error) {
      return { state: 'failed', message: messageOf(error) };
    }
  }
}

/**
 * The page's side: accepts the requests that are in time.
 * @param seen the requests that this page has looked at, which it keeps between calls
 */
export async function acceptRequests(
  tree: FileTree,
  owner: string,
  seen: Set<string>,
  clock: Clock,
): Promise<AcceptedRequest[]> {
  const names = (await tree.list(REQUESTS_DIR)).filter((name) => name.endsWith('.json'));
  for (const name of seen) if (!names.includes(name)) seen.delete(name);
  const accepted = [];
  for (const name of names.filter((each) => !seen.has(each))) {
    seen.add(name);
    const responseFile = `${RESPONSES_DIR}/${name}`;
    const respond = (response: PageResponse): Promise<void> =>
      tree.write(responseFile, jsonBytes(response));
    const request = await readJson(tree, `${REQUESTS_DIR}/${name}`, PageRequest).catch(
      unlessDamaged,
    );
    if (!request) continue;
    const { to = owner, deadlineEpochMillis: deadline } = request;
    // No shim sets a deadline far ahead. Such a file could have been committed to the repository.
    const inTime = (): boolean => clock.now() < deadline && deadline < clock.now() + 2 * ACCEPT_MS;
    if (to !== owner || !inTime() || (await tree.stat(responseFile))) continue;
    await respond({ state: 'accepted' });
    if (inTime()) accepted.push(new AcceptedRequest(tree, clock, name, request));
    else await respond({ state: 'failed', message: SILENT_PAGE });
  }
  return accepted;
}
