import { messageOf } from '../core/errors';
import type { Root } from '../core/schema/node';
import type { Screen } from '../core/schema/screen';
import { rootsOf } from '../core/screen/roots';
import type { ListedWindow } from './commands/dumpsys-window';
import type { Phone } from './phone';
import type { PhoneState } from './commands/phone-state';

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

/** The sidekick's trees if the app in front has them, and otherwise the accessibility tree. */
export async function captureTree(
  phone: Phone,
  focusing: Promise<Focus | undefined>,
): Promise<CapturedTree> {
  const dump = async () => ({ dump: await phone.tree(), since: performance.now() - IDLE_MS });
  // Most apps have no sidekick, and their tree must not wait until that is known.
  const early = phone.sidekicks.answering ? undefined : dump();
  early?.catch(() => {});

  let sidekickSkipped: string | undefined;
  try {
    const focus = await focusing;
    const roots = focus && (await phone.sidekicks.roots(focus.state, focus.window));
    if (roots) return { roots, source: { treeSource: 'sidekick' }, since: performance.now() };
  } catch (error) {
    sidekickSkipped = messageOf(error);
  }
  const dumped = await (early ?? dump());
  return {
    roots: rootsOf(dumped.dump),
    source: { treeSource: 'accessibility', ...(sidekickSkipped && { sidekickSkipped }) },
    since: dumped.since,
  };
}
