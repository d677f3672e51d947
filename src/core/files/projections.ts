import type * as z from 'zod';
import { commentForUpstream } from '../marks/request-text';
import { ItemExtras } from '../schema/item';
import { ScreenExtras } from '../schema/screen';
import { SessionExtras, SessionIndex, type Session } from '../schema/session';
import { FORMAT_VERSION } from '../schema/version';
import type { WebFile } from '../schema/web';
import { INDEX_FILE, SESSIONS_DIR } from '../session/layout';
import { findScreen, newestFirst, summarize } from '../session/session';
import { jsonBytes } from '../text';
import { readJson, unlessDamaged, writeIfChanged, type FileTree } from './file-tree';

function withoutExtras<T extends object>(value: T, extras: z.ZodObject): T {
  return Object.fromEntries(Object.entries(value).filter(([key]) => !(key in extras.shape))) as T;
}

/** `session.json`. Upstream drops unknown keys at its next write, so none of ours is in it. */
export function snapshotOf(session: Session): Session {
  return {
    ...withoutExtras(session, SessionExtras),
    screens: session.screens.map((screen) => withoutExtras(screen, ScreenExtras)),
    items: session.items.map((item) => ({
      ...withoutExtras(item, ItemExtras),
      comment: commentForUpstream(item, findScreen(session, item.screenId)),
    })),
  };
}

export function webFileOf(session: Session, owner: string): WebFile {
  return {
    version: FORMAT_VERSION,
    owner,
    session: SessionExtras.parse(session),
    screens: Object.fromEntries(
      session.screens.map((screen) => [screen.screenId, ScreenExtras.parse(screen)]),
    ),
    items: Object.fromEntries(session.items.map((item) => [item.itemId, ItemExtras.parse(item)])),
  };
}

/**
 * Brings one session's entry in `index.json` up to date, and drops those whose folder is gone.
 * A page and a shim can lose each other's update. Only upstream lists sessions from this cache, which is a hint to us.
 */
export async function updateIndex(tree: FileTree, session?: Session): Promise<void> {
  const names = new Set(await tree.list(SESSIONS_DIR));
  const old = await readJson(tree, INDEX_FILE, SessionIndex).catch(unlessDamaged);
  const others =
    old?.sessions.filter(
      ({ sessionId }) => names.has(sessionId) && sessionId !== session?.sessionId,
    ) ?? [];
  const sessions = [
    ...others,
    ...(session ? [withoutExtras(summarize(session), SessionExtras)] : []),
  ].sort(newestFirst);
  const index: SessionIndex = {
    schemaVersion: '2.0',
    updatedAtEpochMillis: sessions[0]?.updatedAtEpochMillis ?? 0,
    sessions,
  };
  await writeIfChanged(tree, INDEX_FILE, jsonBytes(index));
}
