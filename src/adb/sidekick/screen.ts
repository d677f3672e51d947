import type { Root, SemanticsNode } from '../../core/schema/node';
import { rootsInWindow } from '../../core/screen/fit';
import { areaOf } from '../../core/screen/geometry';
import { REDACTED_EDITABLE } from '../../core/screen/view-semantics';
import type { ListedWindow } from '../commands/dumpsys-window';
import { CommandError } from '../transport/errors';
import type { Sidekick } from './client';

/** The sidekick sees only Compose. Where that is less of the window, accessibility sees more. */
const LEAST_COMPOSE_SHARE = 0.5;

/** The sidekick redacts too, but what is stored must not depend on the app's code. */
function redacted(node: SemanticsNode): SemanticsNode {
  const { editableText } = node;
  if (!editableText || /^<redacted[\w-]*>$/.test(editableText)) return node;
  return { ...node, editableText: REDACTED_EDITABLE, isSensitive: true };
}

/**
 * The Compose trees of the focused window, in the display's pixels.
 * Throws, with the reason, when the accessibility tree would describe the screen better.
 */
export async function readComposeRoots(
  sidekick: Sidekick,
  activityName: string | undefined,
  window: ListedWindow | undefined,
): Promise<Root[]> {
  if (!window?.frame) throw new CommandError('Android did not say where the app’s window is.');
  if (!window.main)
    throw new CommandError('The sidekick cannot see dialogs, menus or system windows.');

  const { activity, roots, errors } = await sidekick.call('inspectCurrentScreen');
  const [error] = errors;
  if (error) throw new CommandError(`The sidekick could not read the screen (${error.code}).`);
  // It goes on describing its last activity while another is in front. An alias hides the class.
  if (activity !== activityName && !(await sidekick.call('status')).appForeground) {
    throw new CommandError('The sidekick describes another activity than the one in front.');
  }
  const drawn = roots.reduce((sum, root) => sum + areaOf(root.boundsInWindow), 0);
  if (drawn < areaOf(window.frame) * LEAST_COMPOSE_SHARE) {
    throw new CommandError('The sidekick sees only Compose, and most of this screen is not.');
  }
  return rootsInWindow(roots, window.frame).map((root) => ({
    ...root,
    mergedNodes: root.mergedNodes.map(redacted),
    unmergedNodes: root.unmergedNodes.map(redacted),
  }));
}
