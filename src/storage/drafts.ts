import { attachedKeys } from '../core/draft/workspace';
import { DraftWorkspace } from '../core/schema/draft';
import { Root } from '../core/schema/node';
import { Route } from '../core/schema/route';
import { artifactWrites, dropUnusedPictures } from './attached-pictures';
import { database, inSession, transact, type Transaction } from './database';

interface Replaced {
  draft: DraftWorkspace;
  picture?: Blob;
}

function replacedKey({ sessionId, workspaceId }: DraftWorkspace): [string, string] {
  return [sessionId, `${workspaceId}/replaced`];
}

function routeKey({ sessionId, workspaceId }: DraftWorkspace): [string, string] {
  return [sessionId, `${workspaceId}/route`];
}

export function draftRemoval(tx: Transaction, draft: DraftWorkspace): Promise<unknown>[] {
  const key: [string, string] = [draft.sessionId, draft.workspaceId];
  const trees = tx.objectStore('draftTrees');
  return [
    tx.objectStore('drafts').delete(key),
    trees.delete(key),
    trees.delete(routeKey(draft)),
    trees.delete(replacedKey(draft)),
  ];
}

/** Keeps what a recapture replaced, for as long as the new draft lasts. */
export function storeReplaced(
  draft: DraftWorkspace,
  replaced: Replaced | undefined,
): Promise<void> {
  return transact((tx) => {
    const trees = tx.objectStore('draftTrees');
    return [replaced ? trees.put(replaced, replacedKey(draft)) : trees.delete(replacedKey(draft))];
  });
}

export async function loadReplaced(draft: DraftWorkspace): Promise<Replaced | undefined> {
  const row = await (await database()).get('draftTrees', replacedKey(draft));
  if (!row || !('draft' in row)) return undefined;
  const replaced = DraftWorkspace.safeParse(row.draft).data;
  return replaced && { draft: replaced, picture: row.picture };
}

/**
 * @param stored the draft as last written, whose tree and route need not be written again
 * @param attached its attached pictures that are new or newly covered, by key
 */
export function storeDraft(
  draft: DraftWorkspace,
  stored?: DraftWorkspace,
  picture?: Blob,
  attached: [key: string, blob: Blob][] = [],
): Promise<void> {
  const { sessionId, workspaceId, screen } = draft;
  const keys = attachedKeys(draft);
  const losesPicture = stored && [...attachedKeys(stored)].some((key) => !keys.has(key));
  return transact((tx) => [
    tx
      .objectStore('drafts')
      .put({ ...draft, screen: { ...screen, roots: [], route: undefined } }, [
        sessionId,
        workspaceId,
      ]),
    ...(screen.route === stored?.screen.route && workspaceId === stored?.workspaceId
      ? []
      : [tx.objectStore('draftTrees').put({ route: screen.route }, routeKey(draft))]),
    ...(screen.roots === stored?.screen.roots
      ? []
      : [tx.objectStore('draftTrees').put(screen.roots, [sessionId, workspaceId])]),
    ...(picture
      ? [tx.objectStore('artifacts').put(picture, [sessionId, draft.screenshotUrl])]
      : []),
    ...artifactWrites(
      tx,
      sessionId,
      attached.filter(([key]) => keys.has(key)),
    ),
    ...(losesPicture ? [dropUnusedPictures(tx, sessionId)] : []),
  ]);
}

/** The picture of a reopened screen is that screen's, and stays. */
export function removeDraft(draft: DraftWorkspace): Promise<void> {
  const { sessionId, screenshotUrl, reopened } = draft;
  return transact((tx) => [
    ...draftRemoval(tx, draft),
    ...(reopened ? [] : [tx.objectStore('artifacts').delete([sessionId, screenshotUrl])]),
    dropUnusedPictures(tx, sessionId),
  ]);
}

/** A session's drafts, oldest first. One that cannot be read is counted and left in place. */
export async function loadDrafts(
  sessionId: string,
): Promise<{ drafts: DraftWorkspace[]; unreadable: number }> {
  const db = await database();
  const rows = await db.getAll('drafts', inSession(sessionId));
  const drafts: DraftWorkspace[] = [];
  for (const row of rows) {
    const draft = DraftWorkspace.safeParse(row).data;
    if (!draft) continue;
    // The comments outlast a damaged tree.
    const roots =
      Root.array().safeParse(await db.get('draftTrees', [sessionId, draft.workspaceId])).data ?? [];
    const kept = await db.get('draftTrees', routeKey(draft));
    const route = kept && 'route' in kept ? Route.safeParse(kept.route).data : undefined;
    drafts.push({ ...draft, screen: { ...draft.screen, roots, ...(route && { route }) } });
  }
  drafts.sort((a, b) => a.context.frozenAtEpochMillis - b.context.frozenAtEpochMillis);
  return { drafts, unreadable: rows.length - drafts.length };
}
