import { stepsOf } from '../route/wording';
import type { Screen } from '../schema/screen';
import type { Session } from '../schema/session';
import { withStaleness } from '../session/agent-view';
import { textBytes } from '../text';

/** 60 KB, less room for the note about screen text. */
const REPLY_BYTES = 59_900;
const TREES_NOTE =
  'The node trees of the screens in treesOmitted were left out, to shorten this reply. Each item keeps its own nodes. Pass includeTrees: true, or an itemId, to fixthis_read_feedback for them.';
const LONG_NOTE =
  'This reply is long, and your client may cut it. fixthis_read_feedback with an itemId is shorter, and fixthis_list_feedback gives the ids.';

/** A screen as JSON for an agent. Its stored route holds pictures and layouts, so it is given in words. */
export function screenReply({ route, ...screen }: Screen): Screen & { steps?: string[] } {
  const steps = stepsOf({ route });
  return steps.length > 0 ? { ...screen, steps } : screen;
}

/**
 * A session as JSON for an agent. Trees are kept while they fit, first those of screens with items.
 * @param beside other text in the same reply
 */
export function sessionReply(session: Session, { includeTrees = false, beside = '' } = {}): object {
  const bytesOf = (value: unknown): number => textBytes(JSON.stringify(value)).length;
  const screens = session.screens.map(screenReply);
  const whole = { ...session, screens, items: session.items.map(withStaleness) };
  if (includeTrees || bytesOf([whole, beside]) <= REPLY_BYTES) return whole;

  const withTrees = screens.filter(({ roots }) => roots.length > 0);
  if (withTrees.length === 0) return { note: LONG_NOTE, ...whole };
  const without = (omitted: Set<string>, note = TREES_NOTE): object => ({
    note,
    treesOmitted: [...omitted],
    ...whole,
    screens: screens.map((screen) =>
      omitted.has(screen.screenId) ? { ...screen, roots: [] } : screen,
    ),
  });
  const omitted = new Set(withTrees.map(({ screenId }) => screenId));
  const pinned = new Set(session.items.map(({ screenId }) => screenId));
  let room = REPLY_BYTES - bytesOf([without(omitted), beside]);
  if (room < 0) return without(omitted, `${LONG_NOTE} ${TREES_NOTE}`);
  for (const { screenId, roots } of withTrees.sort(
    (a, b) => Number(pinned.has(b.screenId)) - Number(pinned.has(a.screenId)),
  )) {
    const bytes = bytesOf(roots);
    if (bytes <= room && omitted.delete(screenId)) room -= bytes;
  }
  return without(omitted);
}
