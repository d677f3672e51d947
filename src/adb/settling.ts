import type { Root } from '../core/schema/node';
import type { Actions } from './actions';
import type { PhoneState } from './commands/phone-state';

/** After this long, a spinner or a splash is taken to be the screen. */
const PATIENCE_MS = 8000;
/** A top bar and a word under the spinner. A screen with more has content of its own. */
const MOST_LABELS = 4;

/**
 * Whether a tree is of a splash or a loading state that a recent action led to. Neither sends
 * accessibility events, so uiautomator takes both for an idle screen.
 */
export function isStillLoading(
  roots: Root[],
  state: PhoneState | undefined,
  { lastAt, launchedAt }: Actions,
): boolean {
  const now = performance.now();
  if (now - lastAt > PATIENCE_MS) return false;
  const nodes = roots.flatMap((root) => root.unmergedNodes);
  const labels = nodes.filter((node) => node.text.length + node.contentDescription.length > 0);
  if (labels.length > MOST_LABELS) return false;
  if (nodes.some(({ role }) => role === 'ProgressBar')) return true;
  if (now - launchedAt > PATIENCE_MS || nodes.some(({ actions }) => actions.length > 0))
    return false;
  return labels.length <= 1 || /splash/i.test(state?.facts.activityName ?? '');
}
