import { InputError } from '../../core/errors';
import type { Imported } from '../../core/files/combine';
import { adoptSession, deletionsIn, importSession } from '../../core/files/intake';
import type { SessionContents } from '../../core/files/read-folder';
import { present } from '../../core/lists';
import { idsOf, type Choices, type Deleted } from '../../core/merge/deletions';
import { describeArrivals } from '../../core/merge/summary';
import type { WebChange } from '../../core/schema/event';
import { editChange } from '../../core/session/rounds';
import { asOriginal, findItem } from '../../core/session/session';
import { collapseSpace, counted, shorten } from '../../core/text';
import type { Ports } from './ports';

type Needs = Pick<Ports, 'sessions' | 'questions' | 'notices'>;
type Source = 'the bundle' | 'the folder' | 'the copy';

const LISTED_IN_NOTICE = 3;

function linesOf({ items, screens, evidenceIds }: Deleted, length: number): string[] {
  return present([
    ...items.map(
      ({ sequenceNumber, comment }) =>
        `Request ${sequenceNumber ?? ''}: “${shorten(collapseSpace(comment), length)}”`,
    ),
    ...screens.map(({ displayName }) => `The screen “${shorten(displayName, length)}”`),
    evidenceIds.length > 0 && `${counted(evidenceIds.length, 'file')} of runtime evidence`,
  ]);
}

/** Shows what the other side deleted before it goes. Nothing if the reviewer backed out. */
export async function askAboutDeletions(
  { sessions, questions }: Needs,
  incoming: SessionContents,
  source: Source,
): Promise<Choices | undefined> {
  const deleted = await sessions.takeIn((store) => deletionsIn(store, incoming));
  const ids = deleted ? idsOf(deleted) : [];
  if (!deleted || ids.length === 0) return { deletes: [], restores: [] };
  const deletes = await questions.ask({
    title: `Deleted in ${source}`,
    message: 'You still have what is listed here. Everything else is merged either way.',
    list: linesOf(deleted, 200),
    choices: [
      { label: 'Keep here', answer: [] },
      { label: 'Delete here too', answer: ids, kind: 'danger' },
    ],
  });
  return deletes && { deletes, restores: [] };
}

/** Says what a merge brought, and offers what it left out because it was deleted here. */
export function tellArrivals(
  { sessions, notices }: Needs,
  { sessionId, outcome, arrivals, leftOut }: Imported,
  incoming: SessionContents,
  source: Source,
): void {
  if (!arrivals) return notices.done('Imported the session.');
  const arrived = describeArrivals(arrivals);
  const missing = leftOut ? linesOf(leftOut, 60) : [];
  if (arrived.length > 0) notices.note([`Merged ${source}.`, ...arrived].join(' '));
  else if (outcome !== 'unchanged') notices.done(`Merged ${source}. No request changed.`);
  else if (missing.length === 0) notices.done('This browser has all of these requests already.');
  if (!leftOut || missing.length === 0) return;

  const more = missing.splice(LISTED_IN_NOTICE).length;
  const text = [`Deleted here, and still in ${source}:`, ...missing, more && `and ${more} more`];
  notices.offer(present(text).join('\n'), 'Restore', async () => {
    const choices = { deletes: [], restores: idsOf(leftOut) };
    const session = { ...incoming.session, sessionId, copyOf: undefined };
    const restored = await sessions.takeIn((store) =>
      importSession(store, { ...incoming, session }, choices),
    );
    const told = restored.arrivals
      ? describeArrivals({ ...restored.arrivals, items: 0, screens: 0 })
      : [];
    notices.done(['Restored.', ...told].join(' '));
  });
}

/** Takes in a folder's session, when it is opened or taken over. */
export async function adoptFromFolder(needs: Needs, theirs: SessionContents): Promise<void> {
  const { sessions } = needs;
  const known = await sessions.read(theirs.session.sessionId);
  const choices = known && (await askAboutDeletions(needs, theirs, 'the folder'));
  if (known && !choices) throw new InputError('The folder’s session was not merged with yours.');
  const imported = await sessions.takeIn((store) => adoptSession(store, theirs, choices));
  if (known && imported.outcome !== 'unchanged')
    tellArrivals(needs, imported, theirs, 'the folder');
}

/** Merges a copy into its original, and removes the copy. Returns the original's id if it did. */
export async function mergeCopy(ports: Ports, copyId: string): Promise<string | undefined> {
  const { sessions, drafts, typing, folder } = ports;
  if (drafts.unfinished) throw new InputError('Finish or discard this screen, then merge again.');
  await typing.save();
  const readCopy = async (): Promise<SessionContents | undefined> => {
    const copy = await sessions.contents(copyId);
    return copy?.session.copyOf ? { ...copy, session: asOriginal(copy.session) } : undefined;
  };
  const shown = await readCopy();
  const choices = shown && (await askAboutDeletions(ports, shown, 'the copy'));
  if (!choices) return undefined;
  // Only its owner can remove the folder's copy, which agents would go on working in.
  if (folder.shares(copyId)) await folder.takeOver(copyId);
  const incoming = (await readCopy()) ?? shown;
  const imported = await sessions.takeIn((store) => importSession(store, incoming, choices));
  tellArrivals(ports, imported, incoming, 'the copy');
  // Otherwise it is the only place left of something, and the reviewer deletes it when they are sure.
  if (!imported.leftOut || idsOf(imported.leftOut).length === 0) {
    await folder.forget(copyId);
    await sessions.remove(copyId);
  }
  return imported.sessionId;
}

/** Settles an item that has several wordings. */
export async function chooseComment(
  { sessions, typing }: Ports,
  sessionId: string,
  itemId: string,
  otherComment?: string,
): Promise<void> {
  await typing.save();
  await sessions.change(sessionId, (session) => {
    const item = findItem(session, itemId);
    if (!item?.otherComments) return [];
    const keep: WebChange = { type: 'web.keepComment', payload: { itemId } };
    return otherComment === undefined
      ? [keep]
      : [editChange(item, { comment: otherComment }), keep];
  });
}
