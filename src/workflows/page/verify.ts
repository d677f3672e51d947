import { screenPicture } from '../../core/session/layout';
import { groupBy } from '../../core/lists';
import type { WebChange } from '../../core/schema/event';
import type { Item } from '../../core/schema/item';
import type { Session } from '../../core/schema/session';
import type { Verification } from '../../core/schema/verification';
import { checkNoMix } from '../../core/session/demo';
import { currentRound } from '../../core/session/rounds';
import { capturePhone, checkContent, screenEdit, withSessionCovers } from './capture';
import type { Capture, Finding } from './findings';
import type { Ports } from './ports';

export interface VerifyOrder {
  session: Session;
  items: Item[];
  by: Verification['by'];
  /** The screen that the capture is taken to show if either has no tree. */
  byEye?: string;
  signal?: AbortSignal;
}

export interface Verified {
  /** With the reviewer's covers on it. */
  capture: Capture;
  /** The items whose screen it shows. With none, nothing was stored. */
  itemIds: string[];
}

async function findItems(
  { sessions, matcher }: Ports,
  { session, items, byEye }: VerifyOrder,
  capture: Capture,
): Promise<Map<string, Finding | undefined>> {
  const findings = new Map<string, Finding | undefined>();
  const byScreen = groupBy(items, ({ screenId }) => screenId);
  for (const screen of session.screens) {
    const own = byScreen.get(screen.screenId);
    if (!own) continue;
    const picture = await sessions.artifact(session.sessionId, screenPicture(screen.screenId));
    const pairs = screen.screenId === byEye && capture.picture !== undefined;
    const found = await matcher.compare({ screen, picture }, capture, own, pairs);
    for (const [at, { itemId }] of own.entries()) findings.set(itemId, found?.[at]);
  }
  return findings;
}

/** Looks for items on a capture, and stores what became of those whose screen it shows. */
export async function verifyCapture(
  ports: Ports,
  order: VerifyOrder,
  taken: Capture,
): Promise<Verified> {
  const { clock, sessions } = ports;
  const { sessionId } = order.session;
  const capture = await withSessionCovers(ports, taken, sessionId, order.byEye);
  const findings = await findItems(ports, order, capture);
  order.signal?.throwIfAborted();
  const itemIds: string[] = [];
  await sessions.change(sessionId, async ({ items }) => {
    const edit = screenEdit(capture, 'verification');
    const changes = items.flatMap((item): WebChange[] => {
      const finding = findings.get(item.itemId);
      if (!finding) return [];
      itemIds.push(item.itemId);
      const verification = {
        verificationId: clock.newId(),
        screenId: capture.screen.screenId,
        roundId: currentRound(item),
        by: order.by,
        createdAtEpochMillis: clock.now(),
        ...finding,
      };
      return [{ type: 'web.verifyItem', payload: { itemId: item.itemId, verification } }];
    });
    return changes.length > 0 ? { ...edit, changes: [...edit.changes, ...changes] } : { changes };
  });
  return { capture, itemIds };
}

/** @param act something to do on the phone before it is captured */
export async function verifyPhone(
  ports: Ports,
  order: VerifyOrder,
  act?: () => Promise<void>,
): Promise<Verified> {
  checkNoMix(order.session, ports.phone.link);
  await act?.();
  const capture = await capturePhone(ports, order.signal);
  checkContent(capture);
  return verifyCapture(ports, order, capture);
}
