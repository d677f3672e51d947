import type * as z from 'zod';
import { compactMarkdown } from '../handoff/compact';
import type { Checkpoint, SessionEvent } from '../schema/event';
import { ItemExtras } from '../schema/item';
import { ScreenExtras } from '../schema/screen';
import { SessionExtras, type Session, type SessionIndex } from '../schema/session';
import { WEB_FILE_VERSION, type AgentRecord, type WebFile } from '../schema/web';
import { withAgentRecords } from '../session/agent-records';
import { scrubEvents } from '../session/events';
import { summarize } from '../session/session';
import { jsonBytes, textBytes, type FileTree } from './file-tree';
import * as layout from './layout';

/** All that a feedback session consists of, wherever it is kept. */
export interface SessionContents {
  session: Session;
  events: SessionEvent[];
  records: AgentRecord[];
  /** By path in the session's folder. */
  pictures: Map<string, Uint8Array>;
}

function withoutExtras(value: object, extras: z.ZodObject): object {
  return Object.fromEntries(Object.entries(value).filter(([key]) => !(key in extras.shape)));
}

/** Upstream drops unknown keys at its next write, so ours go into a file that it leaves alone. */
function project(session: Session, owner: string): { snapshot: object; web: WebFile } {
  const { screens, items } = session;
  return {
    snapshot: {
      ...withoutExtras(session, SessionExtras),
      screens: screens.map((screen) => withoutExtras(screen, ScreenExtras)),
      items: items.map((item) => withoutExtras(item, ItemExtras)),
    },
    web: {
      version: WEB_FILE_VERSION,
      owner,
      session: SessionExtras.parse(session),
      screens: Object.fromEntries(screens.map((s) => [s.screenId, ScreenExtras.parse(s)])),
      items: Object.fromEntries(items.map((item) => [item.itemId, ItemExtras.parse(item)])),
    },
  };
}

async function removeOthers(
  tree: FileTree,
  dir: string,
  keep: (name: string) => boolean,
): Promise<void> {
  for (const name of await tree.list(dir)) if (!keep(name)) await tree.remove(`${dir}/${name}`);
}

/** Removes what an earlier write left of screens, items and batches since deleted. */
async function removeDeleted(tree: FileTree, session: Session): Promise<void> {
  const dir = layout.sessionDir(session.sessionId);
  const pictures = new Set(layout.picturesOf(session));
  const screens = new Set(session.screens.map((screen) => screen.screenId));
  await removeOthers(tree, `${dir}/${layout.SCREENS_DIR}`, (name) => screens.has(name));
  for (const screenId of screens) {
    const folder = `${layout.SCREENS_DIR}/${screenId}`;
    await removeOthers(tree, `${dir}/${folder}`, (name) => pictures.has(`${folder}/${name}`));
  }
  const handoffs = new Set(session.handoffBatches.map(layout.batchFile));
  await removeOthers(tree, dir, (name) => !/^handoff-\d+\.md$/.test(name) || handoffs.has(name));
}

/** Adds the records that the folder lacks. One that is there is never replaced. */
export async function mergeRecords(
  tree: FileTree,
  session: Session,
  records: AgentRecord[],
): Promise<void> {
  const itemIds = new Set(session.items.map((item) => item.itemId));
  for (const record of records.filter(({ itemId }) => itemIds.has(itemId))) {
    const path = `${layout.sessionDir(session.sessionId)}/${layout.agentFile(record)}`;
    await tree.create(path, jsonBytes(record));
  }
}

/**
 * Writes a session's folder. The order makes every prefix of the writes readable: a checkpoint at
 * -1 for a new folder, then events and pictures, the projections, and last the real checkpoint.
 * @param locate turns a project-relative path into the one that `session.json` should hold
 */
export async function writeFolder(
  tree: FileTree,
  { session: own, events, records, pictures }: SessionContents,
  owner: string,
  locate: (path: string) => string = (path) => path,
): Promise<void> {
  const dir = layout.sessionDir(own.sessionId);
  const session = layout.withPicturePaths(withAgentRecords(own, records), (path) =>
    pictures.has(path) ? locate(`${dir}/${path}`) : undefined,
  );
  const checkpoint = (through: number): Uint8Array =>
    jsonBytes({
      schemaVersion: 1,
      sessionId: session.sessionId,
      compactedThroughSequenceNumber: through,
      snapshotUpdatedAtEpochMillis: session.updatedAtEpochMillis,
      createdAtEpochMillis: session.updatedAtEpochMillis,
    } satisfies Checkpoint);

  await tree.create(`${layout.FIXTHIS_DIR}/.gitignore`, textBytes('*\n'));
  await tree.create(`${dir}/${layout.CHECKPOINT_FILE}`, checkpoint(-1));
  for (const path of layout.picturesOf(session)) {
    const bytes = pictures.get(path);
    if (bytes) await tree.write(`${dir}/${path}`, bytes);
  }
  for (const event of scrubEvents(events, own)) {
    await tree.write(`${dir}/${layout.eventFile(event)}`, jsonBytes(event));
  }
  for (const batch of session.handoffBatches) {
    const items = session.items.filter((item) => batch.itemIds.includes(item.itemId));
    const markdown =
      batch.markdownSnapshot ?? compactMarkdown({ ...session, items }, { mcp: true });
    await tree.write(`${dir}/${layout.batchFile(batch)}`, textBytes(markdown));
  }
  await mergeRecords(tree, session, records);

  const { snapshot, web } = project(session, owner);
  await tree.write(`${dir}/${layout.WEB_FILE}`, jsonBytes(web));
  await tree.write(`${dir}/${layout.SESSION_FILE}`, jsonBytes(snapshot));
  const through = events.at(-1)?.sequenceNumber ?? -1;
  await tree.write(`${dir}/${layout.CHECKPOINT_FILE}`, checkpoint(through));
  await removeDeleted(tree, session);
}

/** @param sessions newest first */
export async function writeIndex(tree: FileTree, sessions: Session[]): Promise<void> {
  const index: SessionIndex = {
    schemaVersion: '2.0',
    updatedAtEpochMillis: sessions[0]?.updatedAtEpochMillis ?? 0,
    sessions: sessions.map(summarize),
  };
  await tree.write(`${layout.SESSIONS_DIR}/index.json`, jsonBytes(index));
}
