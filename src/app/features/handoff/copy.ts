import { savedPins } from '../../../core/draft/save';
import { InputError, messageOf } from '../../../core/errors';
import { annotationOf } from '../../../core/handoff/annotation';
import { linkedPrompt, pastedPrompt, unresolvedPart } from '../../../core/handoff/handoffs';
import { markScreens } from '../../../core/handoff/markers';
import type { Item } from '../../../core/schema/item';
import type { Screen } from '../../../core/schema/screen';
import type { Session } from '../../../core/schema/session';
import { screenPicture } from '../../../core/session/layout';
import { findItem, findScreen, isUnresolved } from '../../../core/session/session';
import { counted } from '../../../core/text';
import { sendTypedReplies } from '../../../workflows/page/reply';
import { prepareHandoff } from '../../../workflows/page/send';
import { mayShare } from '../../../workflows/page/sources';
import type { App } from '../../state/app';
import { copyText } from '../../state/clipboard';

/** The item that is selected and on show, or else the latest on show, and its screen. */
function subjectOf(
  { drafts, pins, router }: App,
  session: Session,
): { item?: Item; screen?: Screen } {
  const draft = drafts.open;
  const selectedId = router.page === 'phone' ? undefined : (router.comparedId ?? router.itemId);
  const chosen = draft
    ? savedPins(session, draft).get(pins.selected?.draftItemId)
    : findItem(session, selectedId);
  const item =
    chosen ??
    session.items.findLast(({ screenId, status }) =>
      draft ? screenId === draft.screen.screenId : status === (router.filter ?? status),
    );
  const screenId = draft?.screen.screenId ?? item?.screenId;
  return { item, screen: findScreen(session, screenId) };
}

/** With the session's files in the project, the prompt's paths and ids work. */
async function promptOf(
  { folder, notices }: App,
  session: Session,
  writes: boolean,
): Promise<string> {
  try {
    if (writes) await folder.share(session.sessionId);
    return writes ? linkedPrompt(session, folder.state?.shim?.projectRoot) : pastedPrompt(session);
  } catch (error) {
    notices.problem(`The prompt has no picture paths. ${messageOf(error)}`);
    return pastedPrompt(session);
  }
}

export async function copyPrompt(app: App, sessionId: string): Promise<void> {
  const writes = (await app.folder.allow()) && (await mayShare(app, sessionId));
  await sendTypedReplies(app, sessionId);
  const session = await prepareHandoff(app, sessionId, 'keep');
  if (!session) return;
  const itemIds = unresolvedPart(session).items.map(({ itemId }) => itemId);
  if (!app.sessions.isLocked(session))
    await app.sessions.apply(session, { type: 'web.handOff', payload: { itemIds } });
  await copyText(
    app,
    await promptOf(app, session, writes),
    `Copied ${counted(itemIds.length, 'request')}.`,
  );
}

export async function copyJson(app: App, sessionId: string): Promise<void> {
  const session = await prepareHandoff(app, sessionId, 'keep');
  if (!session) return;
  const { item, screen } = subjectOf(app, session);
  if (!item || !screen) throw new InputError('This screen has no request yet. Write one first.');
  const json = JSON.stringify(annotationOf(session, screen, item), null, 2);
  await copyText(app, json, `Copied request ${item.sequenceNumber ?? ''} as JSON.`);
}

export async function copyPicture(app: App, sessionId: string): Promise<void> {
  const session = await prepareHandoff(app, sessionId, 'keep');
  if (!session) return;
  const { item, screen } = subjectOf(app, session);
  const picture =
    screen && (await app.sessions.artifact(sessionId, screenPicture(screen.screenId)));
  if (!picture) throw new InputError('This screen has no picture. Capture it again.');
  const { filter } = app.router;
  const items = session.items.filter(
    (each) => each === item || (filter ? each.status === filter : isUnresolved(each)),
  );
  const marked = markScreens({ ...session, items }).find(
    ({ screenId }) => screenId === screen.screenId,
  );
  const png = await app.pictures.drawPins(picture, screen, marked?.markers ?? []);
  try {
    await navigator.clipboard.write([new ClipboardItem({ 'image/png': png })]);
  } catch {
    throw new InputError(
      'The browser refused the clipboard. Allow it for this site, or use "Export bundle".',
    );
  }
  app.notices.done(`Copied “${screen.displayName}”, with its pins.`);
}
