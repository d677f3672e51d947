import { messageOf } from '../core/errors';
import type { Root } from '../core/schema/node';
import type { Screen } from '../core/schema/screen';
import type { Dump } from '../core/screen/dump';
import { rootsOf } from '../core/screen/roots';
import { packageOf } from '../core/screen/visible';
import type { ListedWindow } from './commands/dumpsys-window';
import type { Phone } from './phone';
import type { PhoneState } from './commands/phone-state';
import { CommandError } from './transport/errors';

/** uiautomator dumps only after this long without a change. */
export const IDLE_MS = 1000;

export interface Focus {
  state: PhoneState;
  window?: ListedWindow;
}

export interface CapturedTree {
  /** In the display's pixels. */
  roots: Root[];
  source: Pick<Screen, 'treeSource' | 'sidekickSkipped'>;
  /** A picture begun after this moment shows the screen that the tree describes. */
  since: number;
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

/** The sidekick's trees if the app in front has them, and otherwise the accessibility tree. */
export async function captureTree(
  phone: Phone,
  focusing: Promise<Focus | undefined>,
): Promise<CapturedTree> {
  const dump = async () => ({ dump: await phone.tree(), since: performance.now() - IDLE_MS });
  // Most apps have no sidekick, and their tree must not wait until that is known.
  const early = phone.sidekicks.answering ? undefined : dump();
  early?.catch(() => {});

  const focus = await focusing;
  let sidekickSkipped: string | undefined;
  try {
    const roots = focus && (await phone.sidekicks.roots(focus.state, focus.window));
    if (roots) return { roots, source: { treeSource: 'sidekick' }, since: performance.now() };
  } catch (error) {
    sidekickSkipped = messageOf(error);
  }
  let dumped = await (early ?? dump());
  if (otherApp(dumped.dump, focus)) dumped = await dump();
  const other = otherApp(dumped.dump, focus);
  if (other) {
    throw new CommandError(
      `Android gave the elements of ${other} while ${focus?.state.packageName} was in front, so they were left out. Capture again.`,
    );
  }
  return {
    roots: rootsOf(dumped.dump),
    source: { treeSource: 'accessibility', ...(sidekickSkipped && { sidekickSkipped }) },
    since: dumped.since,
  };
}
