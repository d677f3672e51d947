import { coverChanges } from '../../core/draft/save';
import { coverDraft } from '../../core/draft/workspace';
import { present } from '../../core/lists';
import { coverScreen, labelsUnder, withRouteCovered } from '../../core/privacy/cover';
import type { WebChange } from '../../core/schema/event';
import type { Rect } from '../../core/schema/node';
import type { Screen } from '../../core/schema/screen';
import type { Session } from '../../core/schema/session';
import { fitInside } from '../../core/screen/geometry';
import { canvasSize } from '../../core/screen/screen';
import { screenPicture } from '../../core/session/layout';
import { counted } from '../../core/text';
import type { Edit, Ports } from './ports';
import { draftEdit } from './save';

/** Adds a cover to the captures of the same screen that nobody annotated, such as an agent's. */
async function coverUnseen(
  { matcher, pictures, sessions }: Ports,
  { sessionId, screens, items }: Session,
  covered: Screen,
): Promise<Required<Pick<Edit, 'changes' | 'artifacts'>>> {
  // The comparisons of the covered screen are deleted, and their captures with them.
  const lasting = items.flatMap((item) =>
    item.screenId === covered.screenId ? [] : (item.verifications ?? []),
  );
  const spent = screens.filter(
    ({ screenId, purpose }) =>
      purpose === 'verification' && !lasting.some((each) => each.screenId === screenId),
  );
  const skipped = new Set([covered, ...items, ...spent].map(({ screenId }) => screenId));
  const changes: WebChange[] = [];
  const artifacts = new Map<string, Blob>();
  for (const screen of screens) {
    const { screenId, purpose } = screen;
    if (!purpose || skipped.has(screenId)) continue;
    const boxes = await matcher.followCovers(covered, screen, false);
    for (const box of boxes) changes.push({ type: 'web.coverScreen', payload: { screenId, box } });
    const key = screenPicture(screenId);
    const picture = boxes.length > 0 && (await sessions.artifact(sessionId, key));
    if (picture) artifacts.set(key, await pictures.paintOver(picture, coverScreen(screen, boxes)));
  }
  return { changes, artifacts };
}

/** Takes what a cover hides out of the steps of the session's other screens. */
function coverSteps({ screens }: Session, uncovered: Screen, box: Rect): WebChange[] {
  return screens.flatMap((screen): WebChange[] => {
    const { screenId, route } = withRouteCovered(screen, uncovered, [box]);
    const changed = route !== screen.route && screenId !== uncovered.screenId;
    return changed ? [{ type: 'web.setRoute', payload: { screenId, route } }] : [];
  });
}

/** Takes a region out of the open draft for good, and out of what the session has of that screen. */
export async function coverRegion(ports: Ports, region: Rect): Promise<void> {
  const { drafts, sessions, questions } = ports;
  const { workspaceId = '', screen } = drafts.open ?? {};
  const compared = sessions.current?.items.filter(
    (item) => item.screenId === screen?.screenId && item.verifications?.length,
  ).length;
  const message = present([
    'It is painted out of the picture, and the text under it is removed.',
    compared &&
      `The before and after of ${counted(compared, 'request')} would show it, and is deleted too.`,
    'This cannot be undone.',
  ]).join(' ');
  if (!(await questions.confirm('Cover this region?', message, 'Cover'))) return;
  await drafts.captured;
  if (drafts.open?.workspaceId !== workspaceId) return;
  const uncovered = drafts.open.screen;
  const box = fitInside(region, canvasSize(uncovered));
  drafts.update(workspaceId, (open) => coverDraft(open, box));
  ports.recorder.cover(labelsUnder(uncovered, [box]));
  const draft = drafts.open;
  await sessions.change(draft.sessionId, async (session) => {
    const own = await draftEdit(ports, session, draft, coverChanges(session, draft));
    const others = await coverUnseen(ports, session, { ...uncovered, covers: [box] });
    return {
      changes: [...coverSteps(session, uncovered, box), ...others.changes, ...own.changes],
      artifacts: new Map([...others.artifacts, ...(own.artifacts ?? [])]),
    };
  });
}
