import { messageOf } from '../core/errors';
import type { Root } from '../core/schema/node';
import type { Screen } from '../core/schema/screen';
import type { Dump } from '../core/screen/dump';
import { contentSignature } from '../core/screen/fingerprint';
import { rootsOf } from '../core/screen/roots';
import { packageOf } from '../core/screen/visible';
import { readFocus, sameFront, type Focus } from './focus';
import type { Phone } from './phone';
import { isStillLoading } from './settling';
import { pause } from './transport/deadline';
import { CommandError } from './transport/errors';
import { IDLE_MS, type TimedDump } from './trees';

/** How often the state is read while a dump runs, and the least gap between two trees. */
const POLL_MS = 400;
/** A phone that is being used without a break never gives a tree that is up to date. */
const MOST_OUTDATED = 3;

export interface CapturedTree {
  /** In the display's pixels. */
  roots: Root[];
  source: Pick<Screen, 'treeSource' | 'sidekickSkipped'>;
  /** As read when the tree had landed. */
  focus?: Focus;
  /** A picture begun after this moment shows the screen that the tree describes. */
  since: number;
  /** The screen has changed since the tree was read. */
  outdated: boolean;
}

/** The app that a dump is of, if that is not the one whose window has the focus. */
function otherApp(dump: Dump, focus: Focus | undefined): string | undefined {
  if (!focus) return undefined;
  const { packageName, locked, facts } = focus.state;
  // A crash dialog or an overlay takes the focus without being an activity of the app.
  const appHasFocus = focus.window
    ? focus.window.title.startsWith(`${packageName}/`)
    : !locked && facts.systemUiKind !== 'notification_shade';
  const owner = packageOf(dump);
  return packageName && appHasFocus && owner !== packageName ? owner : undefined;
}

/** Waits for a dump, and reads the state meanwhile to learn whether it changed after the dump. */
async function awaitDump(
  phone: Phone,
  dumping: Promise<TimedDump>,
  earlier: Focus | undefined,
): Promise<CapturedTree & { dump: Dump }> {
  const readings = earlier ? [{ state: earlier.state, at: performance.now() }] : [];
  let landed: TimedDump | undefined;
  while (!(landed = await Promise.race([dumping, pause(POLL_MS).then(() => undefined)]))) {
    const at = performance.now();
    phone.state().then(
      (state) => readings.push({ state, at }),
      () => {},
    );
  }
  const { dump, begunAt, landedAt } = landed;
  const focus = await readFocus(phone, earlier).catch(() => earlier);
  const idleSince = landedAt - IDLE_MS;
  // A change within the idle second would have put the dump off, so this one came after it.
  const changed =
    focus && readings.some(({ state, at }) => at > idleSince && !sameFront(state, focus.state));
  // A dump this quick has not waited for the screen to come to rest after an action.
  const hasty = begunAt > idleSince && phone.actions.lastAt > idleSince;
  return {
    dump,
    roots: rootsOf(dump),
    source: { treeSource: 'accessibility' },
    focus,
    since: hasty ? landedAt : idleSince,
    outdated: landed.outdated || Boolean(changed),
  };
}

/** The sidekick answers at once, so after an action it is asked until two answers agree. */
async function askSidekick(phone: Phone, earlier: Focus): Promise<CapturedTree | undefined> {
  const read = ({ state, window }: Focus) => phone.sidekicks.roots(state, window);
  const first = await read(earlier);
  if (!first) return undefined;
  const acted = performance.now() - phone.actions.lastAt < IDLE_MS;
  if (acted) await pause(POLL_MS);
  const since = performance.now();
  const focus = await readFocus(phone, earlier);
  const moved = !sameFront(earlier.state, focus.state);
  const roots = acted || moved ? await read(focus) : first;
  if (!roots) return undefined;
  const outdated = moved || contentSignature(roots) !== contentSignature(first);
  return { roots, source: { treeSource: 'sidekick' }, focus, since, outdated };
}

async function readTree(phone: Phone, focusing: Promise<Focus | undefined>): Promise<CapturedTree> {
  // Most apps have no sidekick, and their tree must not wait until that is known.
  const early = phone.sidekicks.answering ? undefined : phone.trees.dump();
  early?.catch(() => {});

  const focus = await focusing;
  let sidekickSkipped: string | undefined;
  try {
    const tree = focus && (await askSidekick(phone, focus));
    if (tree) return tree;
  } catch (error) {
    sidekickSkipped = messageOf(error);
  }
  let tree = await awaitDump(phone, early ?? phone.trees.dump(), focus);
  if (otherApp(tree.dump, tree.focus))
    tree = await awaitDump(phone, phone.trees.dump(), tree.focus);
  const other = otherApp(tree.dump, tree.focus);
  if (other) {
    throw new CommandError(
      `Android gave the elements of ${other} while ${tree.focus?.state.packageName} was in front, so they were left out. Capture again.`,
    );
  }
  return { ...tree, source: { ...tree.source, ...(sidekickSkipped && { sidekickSkipped }) } };
}

/**
 * The sidekick's trees if the app in front has them, and otherwise the accessibility tree.
 * It is read again while the screen has not settled.
 */
export async function captureTree(
  phone: Phone,
  focusing: Promise<Focus | undefined>,
): Promise<CapturedTree> {
  let begun = performance.now();
  let tree = await readTree(phone, focusing);
  for (let outdated = 0; !tree.focus?.state.locked;) {
    if (tree.outdated) {
      if (++outdated > MOST_OUTDATED) break;
    } else if (isStillLoading(tree.roots, tree.focus?.state, phone.actions)) {
      await pause(begun + POLL_MS - performance.now());
    } else break;
    begun = performance.now();
    const next = await readTree(phone, Promise.resolve(tree.focus));
    tree = { ...next, since: Math.max(next.since, begun) };
  }
  return tree;
}
