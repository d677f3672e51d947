import { displaysDiffer } from '../../core/display/settings';
import { groupBy } from '../../core/lists';
import type { Item } from '../../core/schema/item';
import type { Screen } from '../../core/schema/screen';
import { checkNoMix } from '../../core/session/demo';
import { capturePhone, checkContent } from './capture';
import { borrowDisplay } from './display';
import type { Capture } from './findings';
import type { Ports } from './ports';
import { captureShown, stayOnScreen, type Stayed } from './stay-on-screen';
import { fitsInReview, verifyCapture, type Verified, type VerifyOrder } from './verify';

function joined(a: Verified, b: Verified): Verified {
  return {
    ...(a.itemIds.length > 0 ? a : b),
    itemIds: [...a.itemIds, ...b.itemIds],
    verifications: new Map([...a.verifications, ...b.verifications]),
    stored: a.stored || b.stored,
  };
}

/**
 * Like `verifyCapture`, for what the phone shows now. A screen that was pinned under other display
 * settings is captured again under those.
 */
export async function verifyShown(
  ports: Ports,
  order: VerifyOrder,
  capture: Capture,
): Promise<Verified> {
  const { session, meant, by, signal = new AbortController().signal } = order;
  if (!session.screens.some((screen) => displaysDiffer(screen, capture.screen)))
    return verifyCapture(ports, order, capture);
  const itemsOn = (screens: Screen[]): Item[] =>
    order.items.filter((item) => screens.some(({ screenId }) => screenId === item.screenId));
  const fits = await fitsInReview(ports, session, capture.screen, meant);
  const shown = session.screens.filter((screen) => {
    const fit = fits.get(screen.screenId);
    const mayBe = fit === 'same' || (fit === 'unsure' && screen.screenId === meant);
    return mayBe && itemsOn([screen]).length > 0;
  });
  const others = shown.filter((screen) => displaysDiffer(screen, capture.screen));
  const packageName = capture.screen.app?.packageName;
  if (others.length === 0 || !packageName) return verifyCapture(ports, order, capture);

  // An agent that verifies in place has asked for no taps.
  const stay = async (screen: Screen): Promise<Stayed> =>
    by === 'agent'
      ? { capture: await captureShown(ports, signal) }
      : stayOnScreen(ports, { session, screen, signal });
  const results: Verified[] = [];
  const alike = itemsOn(shown.filter((screen) => !others.includes(screen)));
  if (alike.length > 0)
    results.push(await verifyCapture(ports, { ...order, items: alike }, capture));

  await borrowDisplay(ports, packageName, signal, async (under) => {
    for (const group of groupBy(others, ({ display }) => JSON.stringify(display)).values()) {
      const screen = group.find(({ screenId }) => screenId === meant) ?? (group[0] as Screen);
      const { capture: own, why, problems } = await under(screen.display, () => stay(screen));
      for (const problem of by === 'agent' ? [] : [...Object.values(problems), why])
        if (problem) ports.notices.note(problem);
      // The first capture is better than none, and its comparison says that the conditions differ.
      const ownOrder = { ...order, items: itemsOn(group), meant: screen.screenId };
      results.push(await verifyCapture(ports, ownOrder, own ?? capture));
    }
  });
  if (by === 'reviewer') await stay(others[0] as Screen).catch(() => {});
  // The page shows the first item, which should be on the screen that was asked about.
  const asked = (result: Verified): number =>
    Number(
      order.items.some((item) => item.screenId === meant && result.itemIds.includes(item.itemId)),
    );
  return results.toSorted((a, b) => asked(b) - asked(a)).reduce(joined);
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
  return verifyShown(ports, order, capture);
}
