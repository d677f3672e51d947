import { lackedConditions } from '../../core/display/settings';
import { restorePins } from '../../core/draft/recapture';
import { withSavedNumbers } from '../../core/draft/save';
import { withTitle } from '../../core/element/screen-name';
import { InputError, messageOf } from '../../core/errors';
import { present } from '../../core/lists';
import type { DraftWorkspace } from '../../core/schema/draft';
import { hasPicture } from '../../core/screen/screen';
import { counted } from '../../core/text';
import { newDraft } from './annotate';
import { capturePhone, checkContent, withCovers } from './capture';
import type { Capture } from './findings';
import type { PicturedDraft, Ports } from './ports';
import { markRoute } from './routes';

async function captureInPlaceOf(ports: Ports, old: DraftWorkspace): Promise<Capture> {
  const routeTo = markRoute(ports);
  const capture = await capturePhone(ports);
  if (ports.phone.link.locked) throw new InputError('The phone is locked. Unlock it first.');
  if (hasPicture(old.screen) && !hasPicture(capture.screen))
    throw new InputError(capture.screen.screenshot?.captureFailedReason);
  checkContent(capture);
  return { ...capture, screen: { ...capture.screen, route: await routeTo(capture.screen) } };
}

/** A request about dark mode needs a dark picture, though the phone has been restored since. */
async function captureUnderOwn(ports: Ports, old: DraftWorkspace): Promise<Capture> {
  const capture = await captureInPlaceOf(ports, old);
  const lacked = lackedConditions(old.screen, capture.screen);
  const session = lacked && (await ports.sessions.read(old.sessionId));
  if (!lacked || !session || capture.screen.app?.packageName !== old.screen.app?.packageName)
    return capture;
  const { captureUnder } = await import('./stay-on-screen');
  return captureUnder(ports, session, capture, lacked);
}

function latestOf({ drafts }: Ports, { workspaceId }: DraftWorkspace): DraftWorkspace | undefined {
  return [drafts.open, ...drafts.waiting].find((draft) => draft?.workspaceId === workspaceId);
}

/**
 * A new draft on a capture, with the pins and covers of `from`.
 * @param original what `from` was before a recapture that could not place its pins
 */
async function carryTo(
  ports: Ports,
  from: DraftWorkspace,
  capture: Capture,
  original?: DraftWorkspace,
): Promise<PicturedDraft> {
  const earlier = present([from.screen, original?.screen]);
  const { screen, picture } = await withCovers(ports, capture, earlier, from.screen.screenId);
  const session = await ports.sessions.read(from.sessionId);
  const others = session?.screens.filter(({ screenId }) => screenId !== from.screen.screenId);
  const deviceSerial = screen.deviceSerial ?? from.context.deviceSerial;
  const fresh = newDraft(ports, from.sessionId, withTitle(screen, others), { deviceSerial });
  const numbered = session ? withSavedNumbers(session, from) : from;
  const draft = await ports.matcher.carryPins(numbered, fresh);
  if (!original) return { draft, picture };
  const { items } = await ports.matcher.carryPins(original, fresh);
  const lost = new Set(from.items.filter((pin) => pin.unplaced).map((pin) => pin.draftItemId));
  const found = items.filter((pin) => !pin.unplaced && lost.has(pin.draftItemId));
  return { draft: restorePins({ ...original, items: found }, draft), picture };
}

async function pictureOf(
  { drafts, sessions }: Ports,
  draft: DraftWorkspace,
): Promise<Blob | undefined> {
  return draft.workspaceId === drafts.open?.workspaceId
    ? drafts.coveredPicture()
    : sessions.artifact(draft.sessionId, draft.screenshotUrl);
}

/** Asks, with both pictures, if a pin that had its place would lose it. */
async function mayMovePins(
  ports: Ports,
  old: PicturedDraft,
  next: PicturedDraft,
): Promise<boolean> {
  const { items } = next.draft;
  const lost = items.filter((pin, at) => pin.unplaced && !old.draft.items[at]?.unplaced).length;
  if (lost === 0) return true;
  const answer = await ports.questions.ask({
    title: `${counted(lost, 'pin')} could not be placed on this screen`,
    message:
      'Make the phone show what your draft shows, and try again. Or recapture anyway: such a pin keeps its comment, and is marked “Check place”.',
    pictures: present([
      old.picture && { label: 'Your draft', picture: old.picture },
      next.picture && { label: 'The phone now', picture: next.picture },
    ]),
    cancel: 'Keep my draft',
    choices: [{ label: 'Recapture anyway', answer: true }],
  });
  return answer === true;
}

/** For a caller that already has the drafts to itself. */
export async function replaceCapture(
  ports: Ports,
  old: DraftWorkspace,
  take = captureInPlaceOf,
): Promise<void> {
  const capture = await take(ports, old).catch((error: unknown) => {
    throw new InputError(`Your draft is as it was. ${messageOf(error)}`);
  });
  // The reviewer may type or cover while the pins are carried over.
  for (let latest = latestOf(ports, old); latest; latest = latestOf(ports, old)) {
    const earlier = { draft: latest, picture: await pictureOf(ports, latest) };
    // After a recapture of the wrong screen, the one before it has the places and the covers.
    const misplaced = latest.items.some((pin) => pin.unplaced);
    const original = misplaced ? await ports.drafts.replacedBy(latest) : undefined;
    const next = await carryTo(ports, latest, capture, original?.draft);
    if (latest !== latestOf(ports, old)) continue;
    if (!(await mayMovePins(ports, earlier, next))) return;
    if (latest === latestOf(ports, old))
      return ports.drafts.replace(latest, next.draft, next.picture, original ?? earlier);
  }
}

/** Moves a draft's pins to what the phone shows now, under the draft's own conditions. */
export async function recapture(ports: Ports, old: DraftWorkspace): Promise<void> {
  await ports.drafts.exclusively('recapture', () => replaceCapture(ports, old, captureUnderOwn));
}

/** Brings back the picture and the pins' places from before a recapture. Comments and covers stay. */
export async function undoRecapture(ports: Ports): Promise<void> {
  const { clock, drafts } = ports;
  const { open, beforeRecapture: earlier } = drafts;
  if (!open || !earlier) return;
  // The session may have recorded the deletion of the earlier id.
  const screen = { ...earlier.draft.screen, screenId: clock.newId() };
  await drafts.exclusively('recapture', async () => {
    for (let latest = latestOf(ports, open); latest; latest = latestOf(ports, open)) {
      const { draft, picture } = await carryTo(ports, latest, { screen, picture: earlier.picture });
      if (latest === latestOf(ports, open))
        return drafts.replace(latest, restorePins(earlier.draft, draft), picture);
    }
  });
}
