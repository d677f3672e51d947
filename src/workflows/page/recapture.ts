import { InputError, messageOf } from '../../core/errors';
import type { DraftWorkspace } from '../../core/schema/draft';
import { hasPicture } from '../../core/screen/screen';
import { newDraft } from './annotate';
import { capturePhone, checkContent, withCovers } from './capture';
import type { Capture } from './findings';
import type { Ports } from './ports';

async function captureInPlaceOf(ports: Ports, old: DraftWorkspace): Promise<Capture> {
  const capture = await capturePhone(ports);
  if (ports.phone.link.locked) throw new InputError('The phone is locked. Unlock it first.');
  if (hasPicture(old.screen) && !hasPicture(capture.screen))
    throw new InputError(capture.screen.screenshot?.captureFailedReason);
  checkContent(capture);
  return capture;
}

/** For a caller that already has the drafts to itself. */
export async function replaceCapture(ports: Ports, old: DraftWorkspace): Promise<void> {
  const { drafts, matcher } = ports;
  const capture = await captureInPlaceOf(ports, old).catch((error: unknown) => {
    throw new InputError(`Your draft is as it was. ${messageOf(error)}`);
  });
  const latestOf = (): DraftWorkspace | undefined =>
    [drafts.open, ...drafts.waiting].find((draft) => draft?.workspaceId === old.workspaceId);
  // The reviewer may type or cover while the pins are carried over.
  for (let latest = latestOf(); latest; latest = latestOf()) {
    const earlier = latest.screen;
    const { screen, picture } = await withCovers(ports, capture, [earlier], earlier.screenId);
    const deviceSerial = screen.deviceSerial ?? '';
    const fresh = newDraft(ports, old.sessionId, screen, { deviceSerial });
    const carried = await matcher.carryPins(latest, fresh);
    if (latest === latestOf()) return drafts.replace(latest, carried, picture);
  }
}

/** Moves a draft's pins to what the phone shows now. */
export async function recapture(ports: Ports, old: DraftWorkspace): Promise<void> {
  await ports.drafts.exclusively('recapture', () => replaceCapture(ports, old));
}
