import { coverChanges, saveChanges } from '../../core/draft/save';
import { writtenPins } from '../../core/draft/workspace';
import { StorageError } from '../../core/errors';
import { bytesOf } from '../../core/files/file-tree';
import { attachedPicture, screenPicture } from '../../core/session/layout';
import type { SessionContents } from '../../core/files/read-folder';
import { sendChanges, unresolvedPart } from '../../core/handoff/handoffs';
import { markScreens } from '../../core/handoff/markers';
import { mapConcurrently } from '../../core/queue';
import type { WebChange } from '../../core/schema/event';
import type { EvidenceCaptureResult } from '../../core/schema/runtime-evidence';
import type { Session } from '../../core/schema/session';
import { withAgentRecords } from '../../core/session/agent-records';
import { picturesOf } from '../../core/picture/attached';
import { recordChanges } from '../../core/session/events';
import { isUnresolved, itemsToSend } from '../../core/session/session';
import { counted, shorten } from '../../core/text';
import { loadAttached } from './attached-pictures';
import { collectForHandoff } from './evidence';
import type { Ports } from './ports';
import { replyChanges, sendTypedReplies, typedReplies } from './reply';
import { draftEdit, saveDraft, type SaveMode } from './save';
import { attachSources, mayShare } from './sources';

/** Chromium encodes a page's pictures in the gaps between frames, so one at a time is mostly waiting. */
const PICTURES_AT_ONCE = 8;

function batchOf(
  { clock, sessions }: Ports,
  session: Session,
  attempt?: EvidenceCaptureResult,
): WebChange[] {
  if (sessions.isLocked(session)) return [];
  return sendChanges(session, { batchId: clock.newId(), now: clock.now(), attempt });
}

/** Offers to reopen a closed session that still has work in it. False if the reviewer backed out. */
async function maySend(ports: Ports, sessionId: string, label: string): Promise<boolean> {
  const session = await ports.sessions.read(sessionId);
  const unresolved = session?.items.filter(isUnresolved).length ?? 0;
  if (session?.status !== 'closed' || unresolved === 0) return true;
  const reopens = await ports.questions.ask({
    title: 'This session is closed',
    message: `It has ${counted(unresolved, 'unresolved request')}, which no agent can work on while it is.`,
    choices: [
      { label: 'Leave it closed', answer: false },
      { label, answer: true, kind: 'primary' },
    ],
  });
  if (reopens) await ports.sessions.change(sessionId, () => [{ type: 'web.reopen', payload: {} }]);
  return reopens !== undefined;
}

/** A merge can leave a request with several wordings, of which an agent gets only the first. */
async function maySendFirstWordings(
  { sessions, questions }: Ports,
  sessionId: string,
): Promise<boolean> {
  const session = await sessions.read(sessionId);
  const undecided = session ? itemsToSend(session).filter((item) => item.otherComments) : [];
  if (undecided.length === 0) return true;
  const answer = await questions.ask({
    title: `${counted(undecided.length, 'request')} with two wordings`,
    message: 'An agent gets only the wording below, until you choose one in Overview.',
    list: undecided.map(
      ({ sequenceNumber, comment }) => `Request ${sequenceNumber}: “${shorten(comment, 200)}”`,
    ),
    choices: [{ label: 'Go on with these', answer: true, kind: 'primary' }],
  });
  return answer === true;
}

/**
 * The session with the open draft, the last keystrokes and the source lines stored in it. Nothing
 * if the reviewer backed out.
 * @param reopenLabel set to offer reopening a closed session
 */
export async function prepareHandoff(
  ports: Ports,
  sessionId: string,
  mode: SaveMode,
  reopenLabel?: string,
): Promise<Session | undefined> {
  if (!(await saveDraft(ports, mode))) return undefined;
  if (reopenLabel && !(await maySend(ports, sessionId, reopenLabel))) return undefined;
  if (reopenLabel && !(await maySendFirstWordings(ports, sessionId))) return undefined;
  await Promise.all([ports.typing.save(), ports.attaching.settled(), ports.project.refresh()]);
  await attachSources(ports, sessionId);
  return ports.sessions.read(sessionId);
}

/** Sends what is waiting as a batch, through the linked folder. Returns how many items went. */
export async function sendToAgent(ports: Ports, sessionId: string): Promise<number | undefined> {
  const { sessions, folder } = ports;
  if (!(await mayShare(ports, sessionId))) return undefined;
  const session = await prepareHandoff(ports, sessionId, 'done', 'Reopen and send');
  if (!session) return undefined;
  const replied = await sendTypedReplies(ports, sessionId);
  const waiting = sessions.isLocked(session) ? [] : itemsToSend(session);
  const count = waiting.filter(({ itemId }) => !replied.includes(itemId)).length;
  if (count > 0) {
    const attempt = await collectForHandoff(ports, session);
    await sessions.change(sessionId, (latest) => batchOf(ports, latest, attempt));
  }
  await folder.share(sessionId);
  return count + replied.length;
}

/** A session as it would be once saved and sent, for when nothing can be stored. */
async function unsavedContents(ports: Ports, stored: SessionContents): Promise<SessionContents> {
  const { clock, drafts, sessions, typing } = ports;
  const context = {
    now: clock.now(),
    newId: clock.newId,
    fingerprintCheck: 'unavailable',
  } as const;
  let { session, events, artifacts } = stored;
  const apply = (build: (session: Session) => WebChange[]): WebChange[] => {
    const changes = sessions.isLocked(session)
      ? []
      : build(withAgentRecords(session, stored.records));
    const recorded = recordChanges(session, events.at(-1), changes, context);
    session = recorded.session;
    events = [...events, ...recorded.events];
    return changes;
  };

  const draft = drafts.open;
  if (draft && writtenPins(draft).length + coverChanges(session, draft).length > 0) {
    const changes = apply((latest) => saveChanges(latest, draft, context));
    const edit = await draftEdit(ports, session, draft, changes);
    artifacts = new Map([...artifacts, ...(edit.artifacts ?? [])]);
  }
  apply((latest) => typing.changes(latest));
  for (const itemId of typedReplies(ports, withAgentRecords(session, stored.records)))
    apply((latest) => replyChanges(ports, latest, itemId));
  apply((latest) => batchOf(ports, latest));
  for (const picture of session.items.flatMap(picturesOf)) {
    const blob = await loadAttached(ports, session.sessionId, picture).catch(() => undefined);
    if (blob) artifacts = new Map(artifacts).set(attachedPicture(picture), blob);
  }
  return { ...stored, session, events, artifacts };
}

async function sentContents(ports: Ports, sessionId: string): Promise<SessionContents | undefined> {
  const { sessions } = ports;
  try {
    if (!(await prepareHandoff(ports, sessionId, 'close', 'Reopen and export'))) return undefined;
    await sendTypedReplies(ports, sessionId);
    await sessions.change(sessionId, (session) => batchOf(ports, session));
    return await sessions.contents(sessionId);
  } catch (error) {
    if (!(error instanceof StorageError || error instanceof DOMException)) throw error;
    const stored = await sessions.contents(sessionId);
    return stored && unsavedContents(ports, stored);
  }
}

/**
 * Sends what is waiting as a batch, and packs the session. It works with a full or lost database.
 * @param owner the id of this browser's database
 */
export async function exportBundle(
  ports: Ports,
  sessionId: string,
  owner: string,
): Promise<File | undefined> {
  const { bundleName, packBundle } = await import('../../core/files/bundle');
  const contents = await sentContents(ports, sessionId);
  if (!contents) return undefined;
  const session = withAgentRecords(contents.session, contents.records);

  const pinned = new Map<string, Uint8Array>();
  const marked = markScreens(unresolvedPart(session));
  await mapConcurrently(marked, PICTURES_AT_ONCE, async ({ screenId, screen, markers }) => {
    const picture = contents.artifacts.get(screenPicture(screenId));
    const drawn =
      picture &&
      screen &&
      (await ports.pictures.drawPins(picture, screen, markers).catch(() => undefined));
    if (drawn) pinned.set(screenId, await bytesOf(drawn));
  });
  let refusal: string | undefined;
  const zip = await packBundle(contents, pinned, owner, ({ message }) => (refusal = message));
  if (refusal) {
    const title = 'This bundle is too large to import';
    const message = `${refusal} Its handoff.md and pictures can still be read once it is unzipped.`;
    if (!(await ports.questions.confirm(title, message, 'Export anyway'))) return undefined;
  } else await ports.backups.noteBundle(session).catch(() => {});
  return new File([zip], bundleName(session), { type: 'application/zip' });
}
