import { groupBy } from '../../core/lists';
import type { Item } from '../../core/schema/item';
import type { Screen } from '../../core/schema/screen';
import type { Session } from '../../core/schema/session';
import { awaitsCheck } from '../../core/session/rounds';
import { forReviewer, isLocked } from './locked';
import type { Ports } from './ports';
import { goToScreen } from './replay';
import { arriveUnderOwn } from './stay-on-screen';
import { verifyCapture, type Verified } from './verify';

export interface Tour {
  /** The items that were compared, in the order of their screens. */
  itemIds: string[];
  /** The screens that were not, grouped by the reason. */
  unreached: { screenIds: string[]; why: string }[];
}

const STOPPED = 'You stopped the run.';

function doubtOf({ doubt }: Verified): string {
  return doubt?.fit === 'other_record'
    ? 'The steps led to a page with another record.'
    : 'The steps led to a screen that may be another.';
}

/**
 * Takes the phone to each screen that has a resolved request, and compares those requests there.
 * @param onProgress is told the screen, its place among them all, and what is being done
 */
export async function verifyAll(
  ports: Ports,
  { sessionId, items, screens }: Session,
  signal: AbortSignal,
  onProgress: (screen: Screen, done: number, total: number, doing?: string) => void,
): Promise<Tour> {
  const byScreen = groupBy(items.filter(awaitsCheck), ({ screenId }) => screenId);
  // In the order of their capture, each route is likely to go on from the one before.
  const wanted = screens.filter(({ screenId }) => byScreen.has(screenId));
  const tour: Tour = { itemIds: [], unreached: [] };
  let ended: string | undefined;

  /** Resolves to why its items could not be compared. */
  async function visit(screen: Screen, done: number, own: Item[]): Promise<string | undefined> {
    const { screenId } = screen;
    const session = await ports.sessions.read(sessionId);
    if (!session) return (ended = 'The session has been deleted.');
    onProgress(screen, done, wanted.length);
    const { capture, stop } = await arriveUnderOwn(ports, { session, screen, signal }, () =>
      goToScreen(ports, {
        ...{ session, screenId, signal },
        onProgress: (doing) => onProgress(screen, done, wanted.length, doing),
      }),
    );
    if (stop?.reason === 'touched') return (ended = 'The run ended when somebody used the phone.');
    if (stop || !capture) return stop?.message;
    const order = { session, items: own, by: 'reviewer', meant: screenId, signal } as const;
    const verified = await verifyCapture(ports, order, capture);
    tour.itemIds.push(...verified.itemIds);
    return verified.itemIds.length > 0 ? undefined : doubtOf(verified);
  }

  await ports.recorder.reserving(async () => {
    for (const [done, screen] of wanted.entries()) {
      const why =
        ended ??
        (await visit(screen, done, byScreen.get(screen.screenId) ?? []).catch((error: unknown) => {
          const cause = signal.aborted ? STOPPED : forReviewer(error);
          if (signal.aborted || isLocked(error)) ended = cause;
          return cause;
        }));
      const alike = tour.unreached.find((each) => each.why === why);
      if (alike) alike.screenIds.push(screen.screenId);
      else if (why) tour.unreached.push({ screenIds: [screen.screenId], why });
    }
  });
  return tour;
}
