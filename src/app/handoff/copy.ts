import { savedPins } from '../../core/draft/save';
import { InputError, messageOf } from '../../core/errors';
import { screenPicture } from '../../core/session/layout';
import { annotationOf } from '../../core/handoff/annotation';
import { linkedPrompt, pastedPrompt, unresolvedPart } from '../../core/handoff/handoffs';
import { markScreens } from '../../core/handoff/markers';
import type { Item } from '../../core/schema/item';
import type { Screen } from '../../core/schema/screen';
import type { Session } from '../../core/schema/session';
import { counted } from '../../core/text';
import { loadArtifact } from '../../storage/sessions';
import { folder } from '../agent/folder.svelte';
import { drafts } from '../annotate/drafts.svelte';
import { saveDraft } from '../annotate/finish.svelte';
import { pins } from '../annotate/pins.svelte';
import { notices } from '../frame/notices.svelte';
import { focus } from '../overview/focus.svelte';
import { attachSources } from '../project/attach';
import { sessions } from '../sessions/sessions.svelte';
import { copyText } from './clipboard';
import { drawPins } from './draw';

/** The session with the open draft's written pins in it, or nothing if the reviewer backed out. */
async function savedSession(): Promise<Session | undefined> {
  if (!(await saveDraft({ closes: false }))) return undefined;
  await attachSources();
  await sessions.settled();
  return sessions.current;
}

/** The pin or item that is selected, or else the latest, and its screen. */
function subjectOf(session: Session): { item?: Item; screen?: Screen } {
  const draft = drafts.open;
  const chosen = draft
    ? savedPins(session, draft).get(pins.selected?.draftItemId)
    : session.items.find(({ itemId }) => itemId === focus.itemId);
  const item =
    chosen ??
    session.items.findLast(({ screenId }) => !draft || screenId === draft.screen.screenId);
  const screenId = draft?.screen.screenId ?? item?.screenId;
  return { item, screen: session.screens.find((screen) => screen.screenId === screenId) };
}

/** With the session's files in the project, the prompt's paths and ids work. */
async function promptOf(session: Session, writes: boolean): Promise<string> {
  try {
    if (writes) await folder.share(session.sessionId);
    return writes ? linkedPrompt(session, folder.state?.shim?.projectRoot) : pastedPrompt(session);
  } catch (error) {
    notices.problem(`The prompt has no picture paths. ${messageOf(error)}`);
    return pastedPrompt(session);
  }
}

export async function copyPrompt(): Promise<void> {
  const writes = await folder.allow();
  const session = await savedSession();
  if (!session) return;
  const itemIds = unresolvedPart(session).items.map(({ itemId }) => itemId);
  if (!sessions.locked) {
    await sessions.change(() => [{ type: 'web.handOff', payload: { itemIds } }]);
  }
  const renumbered = markScreens(unresolvedPart(session)).some(({ markers }) =>
    markers.some(({ number, item }) => number !== item.sequenceNumber),
  );
  const note = renumbered ? ' The prompt numbers them anew, and so does "Copy picture".' : '';
  await copyText(
    await promptOf(session, writes),
    `Copied ${counted(itemIds.length, 'request')}.${note}`,
  );
}

export async function copyJson(): Promise<void> {
  const session = await savedSession();
  if (!session) return;
  const { item, screen } = subjectOf(session);
  if (!item || !screen) throw new InputError('This screen has no request yet. Write one first.');
  const json = JSON.stringify(annotationOf(session, screen, item), null, 2);
  await copyText(json, `Copied request ${item.sequenceNumber ?? ''} as JSON.`);
}

export async function copyPicture(): Promise<void> {
  const session = await savedSession();
  if (!session) return;
  const { screen } = subjectOf(session);
  const picture = screen && (await loadArtifact(session.sessionId, screenPicture(screen.screenId)));
  if (!picture) throw new InputError('This screen has no picture. Capture it again.');
  const marked = markScreens(unresolvedPart(session)).find(
    ({ screenId }) => screenId === screen.screenId,
  );
  const png = await drawPins(picture, marked?.markers ?? []);
  try {
    await navigator.clipboard.write([new ClipboardItem({ 'image/png': png })]);
  } catch {
    throw new InputError(
      'The browser refused the clipboard. Allow it for this site, or use "Export bundle".',
    );
  }
  notices.done(`Copied “${screen.displayName}”, with its pins numbered as in the prompt.`);
}
