import { RuleError } from '../../core/errors';
import { recordAgentAction, refreshSnapshot } from '../../core/files/agent-folder';
import { itemBrief } from '../../core/handoff/brief';
import { present } from '../../core/lists';
import type { Item } from '../../core/schema/item';
import type { Session } from '../../core/schema/session';
import { SHIM_OWNER } from '../../core/schema/web';
import type { AgentAction } from '../../core/session/agent-records';
import { withStaleness } from '../../core/session/agent-view';
import { currentRound, isReworded } from '../../core/session/rounds';
import { isOpenFor, isWaiting } from '../../core/session/session';
import { reopeningOf } from '../../core/session/verdicts';
import { waitingItems } from '../../core/session/work-queue';
import { projectLines } from '../../core/source/stale';
import { announce, type Call } from './page';
import { markedScreens, type Illustrated } from './pictures';
import type { FoundItem, ItemIds, Project } from './project';

const POLL_MS = 200;
/** How often the page and the client hear that the wait goes on. */
const HEARTBEAT_MS = 5000;

/** Stores an agent's action, unless `roundFor` gives no round, and returns the item as it then is. */
export async function record(
  { ports: { tree, clock, withLock } }: Project,
  { folder, item: { itemId } }: FoundItem,
  action: AgentAction,
  roundFor?: (item: Item) => string | undefined,
): Promise<Item | undefined> {
  const { sessionId } = folder.session;
  const item = await recordAgentAction(tree, { sessionId, itemId }, action, clock.now(), roundFor);
  if (folder.owner === SHIM_OWNER)
    await withLock(() => refreshSnapshot(tree, sessionId, tree.root));
  return item;
}

/** An outcome answers the request as the agent read it, and must not settle one that it has never seen. */
export async function claimOrSettle(
  project: Project,
  ids: ItemIds,
  action: Extract<AgentAction, { kind: 'claim' | 'outcome' }>,
): Promise<Item> {
  const found = await project.item(ids);
  const lastRead = action.kind === 'outcome' ? project.claimed.get(ids.itemId) : undefined;
  const changedSinceRead = (item: Item): boolean =>
    lastRead !== undefined &&
    isReworded(lastRead, item) &&
    currentRound(lastRead) !== currentRound(item);
  const roundFor = (item: Item): string =>
    currentRound(lastRead && changedSinceRead(item) ? lastRead : item);
  const updated = (await record(project, found, action, roundFor)) ?? found.item;
  if (changedSinceRead(updated)) {
    throw new RuleError(
      'REQUEST_CHANGED',
      'The reviewer changed this request while you worked on it. Your summary is in its thread, and it is still open. Read it again with fixthis_read_feedback.',
    );
  }
  if (action.kind === 'claim') project.claimed.set(ids.itemId, updated);
  else project.claimed.delete(ids.itemId);
  const { items } = await project.forAgent({ ...found.folder.session, items: [updated] });
  return withStaleness(items[0] ?? updated);
}

/** Gives the agent these items. It has then seen their latest wording, and may settle them. */
export async function readItems(project: Project, stored: Session): Promise<Session> {
  const session = await project.forAgent(stored);
  for (const item of session.items)
    if (project.claimed.has(item.itemId)) project.claimed.set(item.itemId, item);
  return session;
}

/** Nothing if another agent took the item, or the reviewer changed, deleted or closed it meanwhile. */
async function tryClaim(
  project: Project,
  sessionId: string,
  item: Item,
): Promise<Item | undefined> {
  const folder = await project.folder(sessionId);
  const round = currentRound(item);
  try {
    return await record(project, { folder, item }, { kind: 'claim' }, (now) =>
      isWaiting(now) && currentRound(now) === round ? round : undefined,
    );
  } catch (error) {
    if (error instanceof RuleError) return undefined;
    throw error;
  }
}

async function claimNext(
  { project, signal }: Call,
  onlySession?: string,
): Promise<Illustrated | undefined> {
  const { folders } = await project.folders();
  const queue = waitingItems(folders.map(({ session }) => session)).filter(({ session }) =>
    onlySession ? session.sessionId === onlySession : isOpenFor(session, project.onlyPackage),
  );
  for (const [index, { session: stored, item }] of queue.entries()) {
    const session = await project.forAgent({ ...stored, items: [item] });
    const linesOf = projectLines(project.ports.source.tree);
    const [sourced = item] = session.items;
    const properties = await project.ports.source.properties(session, sourced);
    const brief = await itemBrief(session, sourced, linesOf, properties);
    const views = present([{ ...item.target, screenId: item.screenId }, reopeningOf(item)]);
    const pictures = await markedScreens(project, session.sessionId, views);
    // The claim comes last, so that a cancelled call leaves none behind.
    signal.throwIfAborted();
    const claimed = await tryClaim(project, session.sessionId, item);
    if (!claimed) continue;
    project.choose(session.sessionId);
    project.claimed.set(item.itemId, item);
    const waiting = queue.length - index - 1;
    return { result: { found: true, status: claimed.status, ...brief, waiting }, pictures };
  }
  return undefined;
}

/** Claims the most urgent waiting item, as soon as there is one. Nothing if none comes in time. */
export async function waitForItem(
  call: Call,
  { waitSeconds, sessionId }: { waitSeconds: number; sessionId?: string },
  onHeartbeat: () => void,
): Promise<Illustrated | undefined> {
  const { project, signal } = call;
  const { clock } = project.ports;
  const deadline = clock.now() + waitSeconds * 1000;
  // Refuses an unknown session at once.
  if (sessionId !== undefined) await project.folder(sessionId);
  let announcedAt: number | undefined;
  try {
    for (; ; await clock.pause(POLL_MS)) {
      signal.throwIfAborted();
      const next = await claimNext(call, sessionId);
      if (next || clock.now() >= deadline) return next;
      if (announcedAt !== undefined && clock.now() - announcedAt < HEARTBEAT_MS) continue;
      announcedAt = clock.now();
      onHeartbeat();
      await announce(project, announcedAt + 2 * HEARTBEAT_MS);
    }
  } finally {
    if (announcedAt !== undefined) await announce(project);
  }
}
