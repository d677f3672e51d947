import { ATTACHED_DIR, attachedPicture } from '../core/session/layout';
import { inSession, transact, type Settings, type Transaction } from './database';

/** Rows are searched as text, so that a damaged one, or a newer version's, keeps its pictures too. */
function keysNamedIn(rows: unknown[]): Set<string> {
  const ids = [...JSON.stringify(rows).matchAll(/"pictureId":"([^"]+)"/g)];
  return new Set(ids.map(([, pictureId = '']) => attachedPicture({ pictureId })));
}

/**
 * Deletes the attached pictures that no item, draft, undo step or unsent reply has. It must come
 * after the transaction's other writes. A picture is always stored together with the row that names it.
 */
export async function dropUnusedPictures(tx: Transaction, sessionId: string): Promise<void> {
  const artifacts = tx.objectStore('artifacts');
  const stored = await artifacts.getAllKeys(
    IDBKeyRange.bound([sessionId, `${ATTACHED_DIR}/`], [sessionId, `${ATTACHED_DIR}/\uffff`]),
  );
  if (stored.length === 0) return;
  const [items, drafts, replies = []] = await Promise.all([
    tx.objectStore('items').getAll(inSession(sessionId)),
    tx.objectStore('drafts').getAll(inSession(sessionId)),
    tx.objectStore('settings').get('replies') as Promise<Settings['replies'] | undefined>,
  ]);
  const unsent = replies.filter(({ itemId }) => items.some((item) => item?.itemId === itemId));
  const used = keysNamedIn([items, drafts, unsent]);
  await Promise.all(stored.filter(([, key]) => !used.has(key)).map((key) => artifacts.delete(key)));
}

export function artifactWrites(
  tx: Transaction,
  sessionId: string,
  artifacts: Iterable<[key: string, blob: Blob]> = [],
): Promise<unknown>[] {
  return [...artifacts].map(([key, blob]) =>
    tx.objectStore('artifacts').put(blob, [sessionId, key]),
  );
}

/** Stores the unsent replies after a change to the pictures of one in this session. */
export function storeReplies(
  replies: Settings['replies'],
  sessionId: string,
  artifacts?: Map<string, Blob>,
): Promise<void> {
  return transact((tx) => [
    tx.objectStore('settings').put(replies, 'replies'),
    ...artifactWrites(tx, sessionId, artifacts),
    dropUnusedPictures(tx, sessionId),
  ]);
}
