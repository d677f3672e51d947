import { groupBy } from '../../core/lists';
import type { WebChange } from '../../core/schema/event';
import type { Item } from '../../core/schema/item';
import type { Screen } from '../../core/schema/screen';
import type { Session } from '../../core/schema/session';
import type { ScreenFit, Verification } from '../../core/schema/verification';
import { screenPicture } from '../../core/session/layout';
import { currentRound } from '../../core/session/rounds';
import { mayReplace } from '../../core/session/verdicts';
import { screenEdit, withSessionCovers } from './capture';
import type { Capture, Finding } from './findings';
import type { Ports } from './ports';

export interface VerifyOrder {
  session: Session;
  items: Item[];
  by: Verification['by'];
  /** The screen that was asked about. The capture is taken to show it if either has no tree. */
  meant?: string;
  /** The reviewer has seen the capture, and says that it shows that screen. */
  confirmed?: boolean;
  signal?: AbortSignal;
}

export interface Verified {
  /** With the reviewer's covers on it. */
  capture: Capture;
  /** The items whose screen it shows. */
  itemIds: string[];
  /** If it shows none, a screen that it may show, or shows with another record. */
  doubt?: { screenId: string; fit: ScreenFit };
  /** By item id, also those that did not take the place of a stored comparison. */
  verifications: Map<string, Verification>;
  stored: boolean;
}

/** What a capture is to each screen that the reviewer captured or pinned, by screen id. */
export async function fitsInReview(
  { matcher }: Ports,
  session: Session,
  capture: Screen,
  meant?: string,
): Promise<Map<string, ScreenFit>> {
  const pinned = new Set(session.items.map(({ screenId }) => screenId));
  const screens = session.screens.filter(
    ({ purpose, screenId }) => !purpose || pinned.has(screenId),
  );
  const fits = await matcher.fitScreens(screens, capture, meant);
  return new Map(screens.map(({ screenId }, at) => [screenId, fits[at] ?? 'unsure']));
}

/** The screens whose items are looked for: those on show, or else the one in doubt. */
async function chooseScreens(
  ports: Ports,
  { session, items, meant, confirmed }: VerifyOrder,
  capture: Capture,
): Promise<{ shown: Screen[]; doubtful?: Screen; fits: Map<string, ScreenFit> }> {
  const fits = await fitsInReview(ports, session, capture.screen, meant);
  const asked = new Set(items.map(({ screenId }) => screenId));
  const screens = session.screens.filter(({ screenId }) => asked.has(screenId));
  const own = screens.find(({ screenId }) => screenId === meant);
  const mayBeOwn = own !== undefined && fits.get(own.screenId) !== 'another';
  const lacksTree = [own, capture.screen].some((each) => each?.roots.length === 0);
  const byEye = mayBeOwn && lacksTree && capture.picture !== undefined;
  const shown = screens.filter(
    (screen) => fits.get(screen.screenId) === 'same' || (screen === own && (confirmed || byEye)),
  );
  if (shown.length > 0) return { shown, fits };
  const doubtful = mayBeOwn
    ? own
    : screens.find(({ screenId }) => fits.get(screenId) === 'other_record');
  return { shown, doubtful, fits };
}

/** Looks for items on a capture, and stores what became of those whose screen it shows. */
export async function verifyCapture(
  ports: Ports,
  order: VerifyOrder,
  taken: Capture,
): Promise<Verified> {
  const { clock, matcher, sessions } = ports;
  const { sessionId } = order.session;
  const capture = await withSessionCovers(ports, taken, sessionId, order.meant);
  const { shown, doubtful, fits } = await chooseScreens(ports, order, capture);

  const findings = new Map<string, Finding | undefined>();
  const byScreen = groupBy(order.items, ({ screenId }) => screenId);
  for (const screen of doubtful ? [doubtful] : shown) {
    const own = byScreen.get(screen.screenId) ?? [];
    const picture = await sessions.artifact(sessionId, screenPicture(screen.screenId));
    const sure = !doubtful || fits.get(screen.screenId) === 'other_record';
    const found = await matcher.compare({ screen, picture }, capture, own, sure);
    for (const [at, { itemId }] of own.entries()) findings.set(itemId, found[at]);
  }
  order.signal?.throwIfAborted();

  const verifications = new Map<string, Verification>();
  let stored = false;
  await sessions.change(sessionId, async ({ items }) => {
    const changes = items.flatMap((item): WebChange[] => {
      const finding = findings.get(item.itemId);
      if (!finding) return [];
      const verification = {
        verificationId: clock.newId(),
        screenId: capture.screen.screenId,
        roundId: currentRound(item),
        by: order.by,
        createdAtEpochMillis: clock.now(),
        ...finding,
      };
      verifications.set(item.itemId, verification);
      if (!mayReplace(item, doubtful !== undefined)) return [];
      return [{ type: 'web.verifyItem', payload: { itemId: item.itemId, verification } }];
    });
    stored = changes.length > 0;
    const edit = screenEdit(capture, 'verification');
    return stored ? { ...edit, changes: [...edit.changes, ...changes] } : { changes };
  });
  const doubt = doubtful && {
    screenId: doubtful.screenId,
    fit: fits.get(doubtful.screenId) ?? 'unsure',
  };
  const itemIds = doubt ? [] : [...verifications.keys()];
  return { capture, itemIds, doubt, verifications, stored };
}
