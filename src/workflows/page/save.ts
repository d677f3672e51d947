import { saveChanges } from '../../core/draft/save';
import { compareFingerprints, revise, writtenPins } from '../../core/draft/workspace';
import { asksForColour } from '../../core/marks/marked-target';
import { isHidden } from '../../core/privacy/cover';
import { findError } from '../../core/screen/screen';
import { attachedPicture, itemCrop } from '../../core/session/layout';
import type { DraftWorkspace } from '../../core/schema/draft';
import type { WebChange } from '../../core/schema/event';
import type { FingerprintCheck, Screen } from '../../core/schema/screen';
import { UNKNOWN_PACKAGE, type Session } from '../../core/schema/session';
import { findScreen } from '../../core/session/session';
import { cropBounds } from '../../core/target/describe';
import { counted } from '../../core/text';
import { collectForDraft } from './evidence';
import type { Edit, Ports } from './ports';
import { replaceCapture } from './recapture';
import { attachSources } from './sources';

/**
 * `done` ends the draft, and collects evidence if the session's policy says so. `close` only ends
 * it. `keep` saves its written pins and leaves it open.
 */
export type SaveMode = 'done' | 'close' | 'keep';

/** Gives each item that asks for another colour the colours that it has now. */
async function withColours(
  { pictures }: Ports,
  screen: Screen,
  picture: Blob,
  changes: WebChange[],
): Promise<WebChange[]> {
  const asking = changes
    .flatMap((change) => (change.type === 'web.putItem' ? change.payload.item : []))
    .filter((item) => asksForColour(item) && !isHidden(screen, item.target.boundsInWindow));
  if (asking.length === 0 || findError(screen, 'SECURE_WINDOW')) return changes;
  const boxes = asking.map(({ target }) => target.boundsInWindow);
  const read = await pictures.readColours(picture, boxes);
  return changes.map((change) => {
    const colours = change.type === 'web.putItem' && read[asking.indexOf(change.payload.item)];
    return colours ? { ...change, payload: { item: { ...change.payload.item, colours } } } : change;
  });
}

/** The open draft's changes to a session, with the pictures that go with them. */
export async function draftEdit(
  ports: Ports,
  session: Session,
  draft: DraftWorkspace,
  changes: WebChange[],
): Promise<Edit> {
  const edit = await screenEdit(ports, session, draft, changes);
  const { artifacts = new Map<string, Blob>() } = edit;
  // The draft's own write of its attached pictures may have failed.
  for (const key of writtenPins(draft).flatMap(({ pictures = [] }) =>
    pictures.map(attachedPicture),
  )) {
    const blob = ports.drafts.unstored.get(key);
    if (blob) artifacts.set(key, blob);
  }
  return { ...edit, artifacts };
}

async function screenEdit(
  ports: Ports,
  session: Session,
  { screen, screenshotUrl }: DraftWorkspace,
  changes: WebChange[],
): Promise<Edit> {
  const { drafts, pictures } = ports;
  const picture = changes.length > 0 && (await drafts.coveredPicture());
  if (!picture) return { changes };
  const redraws = changes.some(
    ({ type }) => type === 'web.addScreen' || type === 'web.coverScreen',
  );
  const deleted = changes.map(
    (change) => change.type === 'web.deleteItem' && change.payload.itemId,
  );
  const kept = session.items.filter(
    (item) =>
      item.screenId === screen.screenId && item.screenshotCrop && !deleted.includes(item.itemId),
  );
  const put = changes.flatMap((change) =>
    change.type === 'web.putItem' ? change.payload.item : [],
  );
  const artifacts = await pictures.cropPictures(
    picture,
    [...(redraws ? kept : []), ...put].map((item) => [
      itemCrop(item),
      cropBounds(screen, item.target.boundsInWindow),
    ]),
  );
  // The draft's own write of its picture may have failed.
  return {
    changes: await withColours(ports, screen, picture, changes),
    artifacts: redraws ? artifacts.set(screenshotUrl, picture) : artifacts,
  };
}

function setLifecycle({ drafts }: Ports, id: string, lifecycle: DraftWorkspace['lifecycle']): void {
  drafts.update(id, (draft) => ({ ...draft, lifecycle }));
}

function isSaved({ sessions }: Ports, { screen }: DraftWorkspace): boolean {
  return findScreen(sessions.current, screen.screenId) !== undefined;
}

async function mayDropBlankPins({ questions }: Ports, draft: DraftWorkspace): Promise<boolean> {
  const blank = draft.items.length - writtenPins(draft).length;
  if (blank === 0) return true;
  return questions.confirm(
    `${counted(blank, 'pin')} ${blank === 1 ? 'has' : 'have'} no text`,
    'Only a pin with a comment, a mark or a picture is saved. Add one, or go on without it.',
    blank === 1 ? 'Discard pin' : 'Discard pins',
    'Keep editing',
  );
}

/** Nothing if the reviewer chose not to save. A screen is checked once, before its first save. */
async function checkFingerprint(
  ports: Ports,
  draft: DraftWorkspace,
): Promise<FingerprintCheck | undefined> {
  const { phone, device, questions } = ports;
  // It was compared before the phone's display settings were switched.
  if (draft.screen.fingerprintCheck === 'matched') return 'matched';
  const samePhone = phone.serial !== undefined && phone.serial === draft.context.deviceSerial;
  const checks = samePhone && !isSaved(ports, draft);
  const current = checks ? await device.fingerprint().catch(() => undefined) : undefined;
  const result = compareFingerprints(draft, current);
  if (typeof result === 'string') return result;

  setLifecycle(ports, draft.workspaceId, 'conflict');
  const answer = await questions.ask({
    title: 'The phone has left this screen',
    message:
      'Its activity, rotation or keyboard is not as it was when you froze it. Capture what it shows now and keep your comments, or save the frozen screen as it is.',
    choices: [
      { label: 'Force-save', answer: 'force' },
      { label: 'Re-capture', answer: 'recapture', kind: 'primary' },
    ],
  });
  setLifecycle(ports, draft.workspaceId, 'editing');
  if (answer === 'recapture') await replaceCapture(ports, draft);
  return answer === 'force' ? 'forced' : undefined;
}

async function moveOn({ drafts, phone, sessions, router }: Ports): Promise<void> {
  await drafts.next();
  const idle = !drafts.open && phone.serial === undefined;
  if (idle && sessions.current?.screens.length) router.go('overview');
}

async function save(ports: Ports, begun: DraftWorkspace, mode: SaveMode): Promise<boolean> {
  const { clock, drafts, sessions, notices } = ports;
  const { sessionId, workspaceId } = begun;
  const latest = (): DraftWorkspace => {
    if (drafts.open?.workspaceId === workspaceId) return drafts.open;
    throw new Error('This screen was closed before it could be saved.');
  };
  await Promise.all([drafts.captured, ports.attaching.settled()]);
  const fingerprintCheck = await checkFingerprint(ports, latest());
  if (!fingerprintCheck) return false;
  if (mode !== 'keep' && !(await mayDropBlankPins(ports, latest()))) return false;
  await drafts.flush();
  setLifecycle(ports, workspaceId, 'saving');
  const draft = latest();
  try {
    await sessions.change(sessionId, async (session) => {
      const context = { now: clock.now(), newId: clock.newId, fingerprintCheck };
      const edit = await draftEdit(ports, session, draft, saveChanges(session, draft, context));
      return { ...edit, closes: mode === 'keep' ? undefined : draft };
    });
    if (mode === 'keep') return true;
    if (mode === 'done') collectForDraft(ports, draft);
    notices.attempt(() => attachSources(ports, sessionId));
    await moveOn(ports);
    return true;
  } finally {
    setLifecycle(ports, workspaceId, 'editing');
  }
}

/** Saves the open draft's screen and written pins. False if the reviewer backed out, or it is busy. */
export async function saveDraft(ports: Ports, mode: SaveMode): Promise<boolean> {
  const draft = ports.drafts.open;
  if (!draft) return true;
  if (mode === 'keep' && !isSaved(ports, draft) && writtenPins(draft).length === 0) return true;
  return (await ports.drafts.exclusively('save', () => save(ports, draft, mode))) ?? false;
}

/** Drops a draft, open or waiting, with all of its pins. */
export async function discardDraft(ports: Ports, draft: DraftWorkspace): Promise<void> {
  const { drafts, questions, sessions, folder } = ports;
  const lost = draft.items.length;
  const message = `You would lose ${counted(lost, 'pin')}. This cannot be undone.`;
  if (lost > 0 && !(await questions.confirm('Discard this screen?', message, 'Discard'))) return;
  await drafts.forget(draft);
  if (drafts.open?.workspaceId === draft.workspaceId) await moveOn(ports);
  // The first capture named the session's app, unless an agent opened the session.
  await sessions.change(draft.sessionId, (session) => {
    const first = drafts.open ?? drafts.waiting[0];
    const packageName = first?.screen.app?.packageName ?? UNKNOWN_PACKAGE;
    const named = session.screens.length > 0 || folder.shares(session.sessionId);
    if (named || sessions.isLocked(session) || packageName === session.packageName) return [];
    return [{ type: 'web.edit', payload: { packageName } }];
  });
}

/** Renames a draft's screen, also in the session if it is saved there. */
export function renameDraft(
  { drafts, typing }: Ports,
  { workspaceId, sessionId, screen: { screenId } }: DraftWorkspace,
  displayName: string,
): void {
  drafts.update(workspaceId, (open) => revise(open, { screen: { ...open.screen, displayName } }));
  typing.type(sessionId, { screenId, comment: displayName });
}
