import { computeFingerprint, findByFingerprint } from '../../core/element/fingerprint';
import { InputError } from '../../core/errors';
import type { ElementFingerprint } from '../../core/schema/element';
import type { Screen } from '../../core/schema/screen';
import { findScreen } from '../../core/session/session';
import type { Call } from './page';
import { inspect } from './phone';
import type { ItemIds, Project } from './project';

const LIVE = 'live';

interface ScreenIds {
  sessionId?: string;
  screenId?: string;
}

/** The named screen. Without an id the live one, or the newest stored one if no page serves that. */
async function screenOf(
  call: Call,
  { sessionId, screenId }: ScreenIds,
): Promise<Pick<Screen, 'screenId' | 'roots'>> {
  let liveError: unknown;
  if (screenId === undefined || screenId === LIVE) {
    try {
      return { screenId: LIVE, roots: (await inspect(call)).roots };
    } catch (error) {
      if (screenId === LIVE || call.signal.aborted) throw error;
      liveError = error;
    }
  }
  const { project } = call;
  const folder = await (sessionId === undefined ? project.current() : project.folder(sessionId));
  const others = sessionId === undefined && screenId ? (await project.folders()).folders : [];
  const screen = [...others, folder]
    .flatMap((each) => each?.session.screens ?? [])
    .findLast((each) => (screenId ? each.screenId === screenId : each.roots.length > 0));
  if (screen) return screen;
  throw (
    liveError ??
    new InputError(`Unknown screen ${screenId}. See fixthis_read_feedback for the ids.`)
  );
}

export async function fingerprintOfItem(
  project: Project,
  ids: ItemIds,
): Promise<ElementFingerprint> {
  const { folder, item } = await project.item(ids);
  const screen = findScreen(folder.session, item.screenId);
  // Upstream's items have none stored.
  const fingerprint =
    item.elementFingerprint ??
    (screen && item.selectedNode && computeFingerprint(screen, item.selectedNode.uid));
  if (fingerprint) return fingerprint;
  throw new InputError(
    `Item ${ids.itemId} has no element, so it has no fingerprint. Use its picture.`,
  );
}

export async function fingerprintOfNode(
  call: Call,
  nodeUid: string,
  ids: ScreenIds,
): Promise<object> {
  // A uid lasts for one capture, so a new capture could give it to another element.
  const seen = (ids.screenId ?? LIVE) === LIVE && call.project.latest.screen;
  const screen = seen ? { screenId: LIVE, ...seen } : await screenOf(call, ids);
  const fingerprint = computeFingerprint(screen, nodeUid);
  if (fingerprint) return { screenId: screen.screenId, nodeUid, fingerprint };
  throw new InputError(
    `Screen ${screen.screenId} has no node ${nodeUid}. Read the screen again for its uids.`,
  );
}

export async function findElement(
  call: Call,
  fingerprint: ElementFingerprint,
  minScore: number,
  ids: ScreenIds,
): Promise<object> {
  const screen = await screenOf(call, ids);
  const { screenId } = screen;
  const match = findByFingerprint(screen, fingerprint, minScore);
  if (match)
    return { found: true, screenId, score: match.score, nodeUid: match.node.uid, node: match.node };
  const message = `No element scores ${minScore} or more.`;
  throw new InputError(JSON.stringify({ found: false, screenId, message }));
}
