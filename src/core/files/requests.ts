import { InputError, messageOf } from '../errors';
import { firstProblem } from '../schema/fields';
import { PageAction, PageRequest, PageResponse } from '../schema/request';
import { REQUESTS_DIR, RESPONSES_DIR } from '../session/layout';
import { jsonBytes } from '../text';
import { readJson, unlessDamaged, type FileTree } from './file-tree';

const ACCEPT_MS = 2000;
/** Time to notice an acceptance that was written just before the deadline. */
const GRACE_MS = 300;
/** A capture waits up to 25 s for its tree, twice. */
const WORK_MS = 55_000;
const POLL_MS = 40;

export interface Clock {
  now(): number;
  pause(ms: number): Promise<void>;
}

const SILENT_PAGE =
  'PAGE_NOT_ANSWERING: The fixthis-web page is closed, the browser has frozen its tab, or its permission for this folder has lapsed. ' +
  'Ask the reviewer to open the page (fixthis_open_feedback_console gives the address), link this project, and turn on "Let the agent use the phone".';

/** The shim's side: asks the page, and returns its result. */
export async function askPage(
  tree: FileTree,
  { id, to, action }: { id: string; to?: string; action: PageAction },
  { now, pause }: Clock,
  signal?: AbortSignal,
): Promise<unknown> {
  const requestFile = `${REQUESTS_DIR}/${id}.json`;
  const responseFile = `${RESPONSES_DIR}/${id}.json`;
  const deadlineEpochMillis = now() + ACCEPT_MS;
  try {
    await tree.write(
      requestFile,
      jsonBytes({ version: 1, to, deadlineEpochMillis, action } satisfies PageRequest),
    );
    for (let accepted = false; ; await pause(POLL_MS)) {
      signal?.throwIfAborted();
      const overdue = now() > deadlineEpochMillis + (accepted ? WORK_MS : GRACE_MS);
      const response = await readJson(tree, responseFile, PageResponse).catch(unlessDamaged);
      if (response?.state === 'done') return response.result;
      if (response?.state === 'failed') throw new InputError(response.message);
      if (response && !accepted) accepted = true;
      else if (overdue) {
        throw new InputError(
          accepted
            ? 'PAGE_NOT_ANSWERING: The page began this and did not finish. It may have been closed. Look at the phone before you try again.'
            : SILENT_PAGE,
        );
      }
    }
  } finally {
    await tree.remove(requestFile);
    await tree.remove(responseFile);
  }
}

/**
 * The page's side: accepts the requests that are in time, and returns a way to carry out each.
 * @param seen the requests that this page has looked at, which it keeps between calls
 */
export async function acceptRequests(
  tree: FileTree,
  owner: string,
  seen: Set<string>,
  now: () => number,
): Promise<((perform: (action: PageAction) => Promise<unknown>) => Promise<void>)[]> {
  const names = (await tree.list(REQUESTS_DIR)).filter((name) => name.endsWith('.json'));
  for (const name of seen) if (!names.includes(name)) seen.delete(name);
  const accepted = [];
  for (const name of names.filter((each) => !seen.has(each))) {
    seen.add(name);
    const requestFile = `${REQUESTS_DIR}/${name}`;
    const responseFile = `${RESPONSES_DIR}/${name}`;
    const respond = (response: PageResponse): Promise<void> =>
      tree.write(responseFile, jsonBytes(response));
    const request = await readJson(tree, requestFile, PageRequest).catch(unlessDamaged);
    const { to = owner, deadlineEpochMillis: deadline = 0 } = request ?? {};
    // No shim sets a deadline far ahead. Such a file could have been committed to the repository.
    const inTime = (): boolean => now() < deadline && deadline < now() + 2 * ACCEPT_MS;
    if (to !== owner || !inTime() || (await tree.stat(responseFile))) continue;
    await respond({ state: 'accepted' });
    if (!inTime()) {
      await respond({ state: 'failed', message: SILENT_PAGE });
      continue;
    }
    accepted.push(async (perform: (action: PageAction) => Promise<unknown>) => {
      // The shim removes a request that it has given up.
      const wanted = async (): Promise<boolean> =>
        now() < deadline + WORK_MS && (await tree.stat(requestFile)) !== undefined;
      if (!(await wanted())) return tree.remove(responseFile);
      const action = PageAction.safeParse(request?.action);
      const response: PageResponse = action.success
        ? await perform(action.data).then(
            (result) => ({ state: 'done', result: result ?? null }),
            (error: unknown) => ({ state: 'failed', message: messageOf(error) }),
          )
        : {
            state: 'failed',
            message: `The page does not know this request (${firstProblem(action.error)}). Ask the reviewer to update it.`,
          };
      await ((await wanted()) ? respond(response) : tree.remove(responseFile));
    });
  }
  return accepted;
}
