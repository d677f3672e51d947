import { savedPins } from '../../core/draft/save';
import { InputError } from '../../core/errors';
import { screenPicture } from '../../core/files/layout';
import { annotationOf } from '../../core/handoff/annotation';
import { pastedPrompt, unresolvedPart } from '../../core/handoff/handoffs';
import { markScreens } from '../../core/handoff/markers';
import type { Item } from '../../core/schema/item';
import type { Screen } from '../../core/schema/screen';
import type { Session } from '../../core/schema/session';
import { counted } from '../../core/text';
import { loadPicture } from '../../storage/sessions';
import { drafts } from '../annotate/drafts.svelte';
import { saveDraft } from '../annotate/finish.svelte';
import { pins } from '../annotate/pins.svelte';
import { notices } from '../frame/notices.svelte';
import { asking } from '../frame/question.svelte';
import { focus } from '../overview/focus.svelte';
import { attachSources } from '../project/attach';
import { sessions } from '../sessions/sessions.svelte';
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

async function copyText(text: string, confirmation: string): Promise<void> {
  try {
    await navigator.clipboard.writeText(text);
    notices.done(confirmation);
  } catch {
    await asking.ask({
      title: 'The browser refused the clipboard',
      message: 'Copy the text from here.',
      text,
      cancel: 'Close',
      choices: [],
    });
  }
}

export async function copyPrompt(): Promise<void> {
  const session = await savedSession();
  if (!session) return;
  const itemIds = unresolvedPart(session).items.map(({ itemId }) => itemId);
  if (session.status !== 'closed') {
    await sessions.change(() => [{ type: 'web.handOff', payload: { itemIds } }]);
  }
  const renumbered = markScreens(unresolvedPart(session)).some(({ markers }) =>
    markers.some(({ number, item }) => number !== item.sequenceNumber),
  );
  const note = renumbered ? ' The prompt numbers them anew, and so does "Copy picture".' : '';
  await copyText(pastedPrompt(session), `Copied ${counted(itemIds.length, 'request')}.${note}`);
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
  const picture = screen && (await loadPicture(session.sessionId, screenPicture(screen.screenId)));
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
