import { RuleError } from '../../core/errors';
import { recordAgentAction, refreshSnapshot } from '../../core/files/agent-folder';
import { itemBrief } from '../../core/handoff/brief';
import { present } from '../../core/lists';
import { linesForAgent } from '../../core/marks/drawing';
import { markedTargetOf } from '../../core/marks/marked-target';
import type { Item } from '../../core/schema/item';
import type { Session } from '../../core/schema/session';
import { SHIM_OWNER } from '../../core/schema/web';
import type { AgentAction, Filing } from '../../core/session/agent-records';
import { withStaleness } from '../../core/session/agent-view';
import { currentRound } from '../../core/session/rounds';
import { findScreen, isOpenFor, isWaiting } from '../../core/session/session';
import { reopeningOf } from '../../core/session/verdicts';
import { waitingItems } from '../../core/session/work-queue';
import { projectLines } from '../../core/source/stale';
import { assertClaimable, objectionTo, resumable } from './holders';
import { announce, announceWait, type Call } from './page';
import { itemPictures, type Illustrated } from './pictures';
import type { FoundItem, ItemIds, Project } from './project';

const POLL_MS = 200;
/** How often the page and the client hear that the wait goes on. */
const HEARTBEAT_MS = 5000;
const RESUMED_NOTE = 'Resumed, because the agent before it had gone.';
const RESUMED_HINT = 'Its last agent has gone. Look for a half-made change first.';

/** Stores an agent's action, unless `decide` gives nothing, and returns the item as it then is. */
export async function record(
  { ports: { tree, clock, withLock } }: Project,
  { folder, item: { itemId } }: FoundItem,
  action: AgentAction,
  decide?: (item: Item) => Promise<Filing | undefined>,
): Promise<Item | undefined> {
  const { sessionId } = folder.session;
  const item = await recordAgentAction(tree, { sessionId, itemId }, action, clock.now(), decide);
  // The record is stored, and the snapshot only repeats it for FixThis, so the call has not failed.
  if (item && folder.owner === SHIM_OWNER)
    await withLock(() => refreshSnapshot(tree, sessionId, tree.root)).catch(() => {});
  return item;
}

/** An outcome that may not settle the item goes into its thread, and is then refused. */
export async function claimOrSettle(
  project: Project,
  ids: ItemIds,
  action: Extract<AgentAction, { kind: 'claim' | 'outcome' }>,
): Promise<Item> {
  const { claimed, presence } = project;
  const found = await project.item(ids);
  const lastRead = claimed.get(ids.itemId);
  let objection: RuleError | undefined;
  const decide = async (item: Item): Promise<Filing> => {
    if (action.kind === 'claim') await assertClaimable(project, item);
    else objection = await objectionTo(project, item, lastRead);
    if (!objection) return { roundId: currentRound(item) };
    return { roundId: currentRound(lastRead ?? item), late: true };
  };
  await presence.show();
  const updated =
    (await record(project, found, { ...action, serverId: presence.id }, decide)) ?? found.item;
  if (objection) throw objection;
  if (action.kind === 'claim') claimed.set(ids.itemId, updated);
  else claimed.delete(ids.itemId);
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
  { project, signal }: Call,
  sessionId: string,
  item: Item,
): Promise<Item | undefined> {
  const folder = await project.folder(sessionId);
  const roundId = currentRound(item);
  const text = isWaiting(item) ? undefined : RESUMED_NOTE;
  const decide = async (now: Item): Promise<Filing | undefined> => {
    const free = isWaiting(item) ? isWaiting(now) : (await resumable(project, [now])).has(now);
    signal.throwIfAborted();
    return free && currentRound(now) === roundId ? { roundId } : undefined;
  };
  await project.presence.show();
  try {
    const serverId = project.presence.id;
    return await record(project, { folder, item }, { kind: 'claim', text, serverId }, decide);
  } catch (error) {
    if (error instanceof RuleError) return undefined;
    throw error;
  }
}

/** All that an agent needs to start on an item. */
async function briefOf(project: Project, stored: Session, item: Item): Promise<Illustrated> {
  const { source } = project.ports;
  const session = await project.forAgent({ ...stored, items: [item] });
  const [sourced = item] = session.items;
  const properties = await source.properties(session, sourced);
  const screen = findScreen(session, item.screenId);
  const marks = screen && linesForAgent(screen, markedTargetOf(item));
  const views = present([{ ...item.target, screenId: item.screenId, marks }, reopeningOf(item)]);
  const brief = await itemBrief(session, sourced, projectLines(source.tree), properties);
  const { result, pictures } = await itemPictures(project, session.sessionId, sourced, views);
  return { result: { ...brief, ...result }, pictures };
}

/** Claims the item that the agent names. */
export async function takeItem({ project, signal }: Call, ids: ItemIds): Promise<Illustrated> {
  const { folder, item } = await project.item(ids);
  const { result, pictures } = await briefOf(project, folder.session, item);
  signal.throwIfAborted();
  const { status } = await claimOrSettle(project, ids, { kind: 'claim' });
  // The agent has read this wording, even if the reviewer has changed it meanwhile.
  project.claimed.set(item.itemId, item);
  project.choose(folder.session.sessionId);
  return { result: { found: true, status, ...result }, pictures };
}

async function claimNext(call: Call, onlySession?: string): Promise<Illustrated | undefined> {
  const { project } = call;
  const open = await project.openSessions.read();
  const abandoned = await resumable(
    project,
    open.flatMap(({ items }) => items),
  );
  const queueOf = (sessions: Session[]): ReturnType<typeof waitingItems> =>
    waitingItems(sessions, abandoned).filter(({ session }) =>
      onlySession ? session.sessionId === onlySession : isOpenFor(session, project.onlyPackage),
    );
  const offered = queueOf(open).map(({ item }) => item.itemId);
  if (offered.length === 0) return undefined;
  // A closed copy of a session can show that an item was taken.
  const queue = queueOf([...open, ...project.openSessions.closedWith(offered)]);
  for (const [index, { session, item }] of queue.entries()) {
    const { result: brief, pictures } = await briefOf(project, session, item);
    // The claim comes last, so that a call that fails or is cancelled leaves none behind.
    const claimed = await tryClaim(call, session.sessionId, item);
    if (!claimed) continue;
    project.choose(session.sessionId);
    project.claimed.set(item.itemId, item);
    const waiting = queue.length - index - 1;
    const resumed = abandoned.has(item) && { resumed: true, resumedNote: RESUMED_HINT };
    return {
      result: { found: true, status: claimed.status, ...resumed, ...brief, waiting },
      pictures,
    };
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
  const deadline = clock.uptime() + waitSeconds * 1000;
  // Refuses an unknown session at once.
  if (sessionId !== undefined) await project.folder(sessionId);
  let announcedAt: number | undefined;
  try {
    for (; ; await clock.pause(POLL_MS)) {
      signal.throwIfAborted();
      const next = await claimNext(call, sessionId);
      if (next || clock.uptime() >= deadline) return next;
      if (announcedAt !== undefined && clock.uptime() - announcedAt < HEARTBEAT_MS) continue;
      announcedAt = clock.uptime();
      onHeartbeat();
      await announceWait(project, clock.now() + 2 * HEARTBEAT_MS);
    }
  } finally {
    if (announcedAt !== undefined) await announce(project);
  }
}
