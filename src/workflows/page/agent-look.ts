import { base64Of } from '../../core/bytes';
import { InputError, RuleError } from '../../core/errors';
import { pagesOf } from '../../core/handoff/reply-size';
import { distinct } from '../../core/lists';
import { sameEntry } from '../../core/outline/aim';
import { lookNotes, suggestionLines } from '../../core/outline/look-text';
import { outlineOf, outlineText, type OutlineEntry } from '../../core/outline/outline';
import type { Look } from '../../core/schema/request';
import type { Screen } from '../../core/schema/screen';
import { canvasSize } from '../../core/screen/screen';
import { reviewedPackage } from './agent-job';
import { checkContent, withSessionCovers } from './capture';
import type { Capture } from './findings';
import type { Ports } from './ports';
import { findSuggestions } from './suggestions';

/** A look whose references an agent may still hold. */
interface PastLook {
  number: number;
  screen: Screen;
  entries: OutlineEntry[];
}

const KEPT_LOOKS = 8;
/** It leaves room in a reply for the notes, and for the steps that led to the look. */
const OUTLINE_PAGE = 17_000;

/** The page keeps them, because some clients start a new server for every call. */
const pastLooks = new WeakMap<Ports, PastLook[]>();

function prefixOf(number: number): string {
  const letter = (place: number): string =>
    String.fromCharCode(97 + (Math.floor(number / 26 ** place) % 26));
  return [2, 1, 0].map(letter).join('');
}

/** The agent sees no more of a screen than the reviewer left uncovered. */
export async function covered(
  ports: Ports,
  capture: Capture,
  sessionId?: string,
): Promise<Capture> {
  let shown = capture;
  const onShow = ports.sessions.current?.sessionId;
  for (const id of distinct([sessionId ?? onShow, onShow ?? sessionId]))
    shown = await withSessionCovers(ports, shown, id);
  return shown;
}

/** A capture as an agent reads it. Nothing is stored. */
export async function lookAt(
  ports: Ports,
  capture: Capture,
  {
    sessionId,
    page = 1,
    suggestions,
  }: { sessionId?: string; page?: number; suggestions?: boolean },
): Promise<Look> {
  checkContent(capture);
  const { screen, picture } = await covered(ports, capture, sessionId);
  const past = pastLooks.get(ports) ?? [];
  // Counting from the clock keeps the references after a reload apart from those before it.
  const number = Math.max((past.at(-1)?.number ?? 0) + 1, Math.floor(ports.clock.now() / 1000));
  const entries = outlineOf(screen, prefixOf(number));
  pastLooks.set(ports, [...past, { number, screen, entries }].slice(-KEPT_LOOKS));

  const pages = pagesOf(outlineText(entries), OUTLINE_PAGE);
  const outline = pages[page - 1];
  if (outline === undefined)
    throw new InputError(`This screen's outline ends on page ${pages.length}.`);
  return {
    packageName: screen.app?.packageName,
    activity: screen.activityName,
    ...canvasSize(screen),
    notes: lookNotes(screen, await reviewedPackage(ports, sessionId)),
    outline,
    suggestions: suggestions
      ? suggestionLines(await findSuggestions(ports, { screen, picture }), entries)
      : undefined,
    page,
    pages: pages.length,
    picture: picture && base64Of(new Uint8Array(await picture.arrayBuffer())),
  };
}

/**
 * The element of an earlier look, on the screen as it is now.
 * @param entries the outline of `now`, with no prefix
 */
export async function entryByRef(
  ports: Ports,
  ref: string,
  now: Screen,
  entries: OutlineEntry[],
): Promise<OutlineEntry> {
  const stale = (cause: string): RuleError =>
    new RuleError('STALE_REFERENCE', `${cause} Take a ref from the newest look.`);
  const isIt = (entry: OutlineEntry): boolean => entry.ref === ref.trim().toLowerCase();
  const look = pastLooks.get(ports)?.findLast((each) => each.entries.some(isIt));
  const was = look?.entries.find(isIt);
  if (!look || !was) throw stale('That ref is in no recent look.');

  const unchanged =
    look.screen.activityName === now.activityName &&
    outlineText(outlineOf(look.screen, '')) === outlineText(entries);
  const inPlace = unchanged && entries[look.entries.indexOf(was)];
  if (inPlace) return inPlace;

  const { matcher } = ports;
  const [fit] = await matcher.fitScreens([look.screen], now, look.screen.screenId);
  if (fit !== 'same') throw stale(`The phone may no longer show the screen of ${was.ref}.`);
  const target = {
    type: 'semantics_node',
    nodeUid: was.node.uid,
    boundsInWindow: was.box,
  } as const;
  const { verdict, node } = await matcher.refind(look.screen, now, target);
  const entry = verdict === 'found' && node && sameEntry(look.screen, was, entries, node);
  if (entry) return entry;
  throw stale(`${was.ref} has changed, or is out of view.`);
}
