import type { Root } from '../core/schema/node';
import type { Actions } from './actions';
import type { PhoneState } from './commands/phone-state';
import { pause } from './transport/deadline';

/** After this long, a spinner or a splash is taken to be the screen. */
const PATIENCE_MS = 8000;
const SPLASH_POLL_MS = 200;
/** A top bar and a word under the spinner. A screen with more has content of its own. */
const MOST_LABELS = 4;

function isSplash(state: PhoneState | undefined): boolean {
  return /splash\w*$/i.test(state?.facts.activityName ?? '');
}

/** Waits while an activity that is named as a splash is in front. Only a tree shows any other. */
export async function awaitSplash(readState: () => Promise<PhoneState>): Promise<void> {
  const until = performance.now() + PATIENCE_MS;
  for (;;) {
    const state = await readState();
    if (state.locked || !isSplash(state) || performance.now() > until) return;
    await pause(SPLASH_POLL_MS);
  }
}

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
  return labels.length <= 1 || isSplash(state);
}
