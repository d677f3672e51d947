import { randomUUID } from 'node:crypto';
import { existsSync } from 'node:fs';
import { InputError } from '../core/errors';
import { recordAgentAction, refreshSnapshot } from '../core/files/agent-folder';
import { readJson, unlessDamaged } from '../core/files/file-tree';
import {
  folderStamp,
  readFolder,
  readFolders,
  type SessionFolder,
} from '../core/files/read-folder';
import { writeFolder } from '../core/files/write-folder';
import { Id } from '../core/schema/fields';
import type { Item } from '../core/schema/item';
import { ProjectFile, type Session } from '../core/schema/session';
import { SHIM_OWNER } from '../core/schema/web';
import type { AgentAction } from '../core/session/agent-records';
import { recordChanges } from '../core/session/events';
import {
  artifactPath,
  EVENTS_DIR,
  FIXTHIS_DIR,
  sessionDir,
  withPicturePaths,
} from '../core/session/layout';
import { emptySession } from '../core/session/session';
import { checkEvidence } from './evidence-store';
import { asOnlyShim } from './lock';
import { NodeTree } from './node-tree';
import { ProjectSource } from './project-source';
import { sourceTree } from './source-tree';

/** The feedback sessions of one project folder. Each is read again whenever its files have changed. */
export class Project {
  readonly tree: NodeTree;
  readonly source: ProjectSource;

  readonly #read = new Map<string, { stamp: string; folder?: SessionFolder }>();
  #chosen?: { sessionId: string; at: number };

  /** @param flaggedPackage the application id that the command line gave */
  constructor(
    root: string,
    readonly flaggedPackage?: string,
  ) {
    this.tree = new NodeTree(root);
    this.source = new ProjectSource(sourceTree(root));
  }

  folders(): ReturnType<typeof readFolders> {
    return readFolders(this.tree, (_, sessionId) => this.#folder(sessionId));
  }

  /** Makes a session the current one, until the reviewer works in another. */
  choose(sessionId: string): void {
    this.#chosen = { sessionId, at: Date.now() };
  }

  /** The session that a tool means when it names none, if there is one. */
  async current(packageName = this.flaggedPackage): Promise<SessionFolder | undefined> {
    const { folders } = await this.folders();
    const newest = folders.find(
      ({ session }) =>
        session.status !== 'closed' && session.packageName === (packageName ?? session.packageName),
    );
    const chosen = folders.find(({ session }) => session.sessionId === this.#chosen?.sessionId);
    if (!chosen || !newest) return chosen ?? newest;
    const movedOn =
      chosen.session.status === 'closed' ||
      newest.session.updatedAtEpochMillis > (this.#chosen?.at ?? 0);
    return movedOn ? newest : chosen;
  }

  /** The named session. Without a name: the current one, or else the one that holds `itemId`. */
  async folder(sessionId?: string, itemId?: string): Promise<SessionFolder> {
    if (sessionId !== undefined) {
      const folder = await this.#folder(sessionId);
      if (folder) return folder;
      throw new InputError(`Unknown session ${sessionId}. See fixthis_list_feedback_sessions.`);
    }
    const [current, { folders, skipped }] = [await this.current(), await this.folders()];
    const holdsItem = (folder?: SessionFolder): boolean =>
      folder?.session.items.some((item) => item.itemId === itemId) ?? false;
    const folder =
      [current, ...folders.filter(({ session }) => session.status !== 'closed'), ...folders].find(
        holdsItem,
      ) ?? current;
    if (folder) return folder;
    throw new InputError(
      [
        `NO_ACTIVE_SESSION: ${this.tree.root} has no open feedback session.`,
        'Ask the reviewer to link this folder in the page and press "Save to MCP" (fixthis_open_feedback_console gives its address),',
        'or load their bundle with fixthis_import_bundle or --bundle FILE.',
        ...folders
          .slice(0, 3)
          .map(
            ({ session }) =>
              `Session ${session.sessionId} is ${session.status}; name it to read it.`,
          ),
        ...skipped.map(({ path, message }) => `Skipped ${path}: ${message}`),
      ].join(' '),
    );
  }

  async session(sessionId?: string, itemId?: string): Promise<Session> {
    return (await this.folder(sessionId, itemId)).session;
  }

  /** The app that the project is about, if that is clear. */
  async packageName(): Promise<string | undefined> {
    if (this.flaggedPackage) return this.flaggedPackage;
    const file = await readJson(this.tree, `${FIXTHIS_DIR}/project.json`, ProjectFile).catch(
      unlessDamaged,
    );
    if (file) return file.applicationId;
    const [only, ...others] = await this.source.applicationIds();
    return others.length === 0 ? only : undefined;
  }

  async createSession(packageName: string): Promise<Session> {
    const now = Date.now();
    const create = { type: 'web.create', payload: { packageName } } as const;
    const made = recordChanges(emptySession(randomUUID(), packageName, now), undefined, [create], {
      now,
      newId: randomUUID,
    });
    await writeFolder(
      this.tree,
      { ...made, records: [], artifacts: new Map() },
      { owner: SHIM_OWNER, root: this.tree.root },
    );
    return made.session;
  }

  /** Stores an agent's action, unless `roundFor` gives no round, and returns the item. */
  async record(
    { session, owner }: SessionFolder,
    itemId: string,
    action: AgentAction,
    roundFor?: (item: Item) => string | undefined,
  ): Promise<Item | undefined> {
    const { tree } = this;
    const { sessionId } = session;
    const item = await recordAgentAction(tree, { sessionId, itemId }, action, Date.now(), roundFor);
    if (owner === SHIM_OWNER)
      await asOnlyShim(tree, () => refreshSnapshot(tree, sessionId, tree.root));
    return item;
  }

  /** The session with absolute paths, and only those of files that exist. */
  located(stored: Session): Session {
    const session = withPicturePaths(stored, (key) => {
      const file = this.tree.absolute(artifactPath(stored.sessionId, key));
      return existsSync(file) ? file : undefined;
    });
    return {
      ...session,
      projectRoot: this.tree.root,
      runtimeEvidence: checkEvidence(this.tree, session),
    };
  }

  /** The session as an agent gets it: located, and with today's source lines. */
  async presented(stored: Session): Promise<Session> {
    return this.located(await this.source.attach(stored));
  }

  async #folder(sessionId: string): Promise<SessionFolder | undefined> {
    if (!Id.safeParse(sessionId).success) return undefined;
    // A writer that was cut off leaves events that no snapshot has.
    const events = await this.tree.list(`${sessionDir(sessionId)}/${EVENTS_DIR}`);
    const stamp = `${await folderStamp(this.tree, sessionId)} ${events.length}`;
    const known = this.#read.get(sessionId);
    if (known?.stamp === stamp) return known.folder;
    const folder = await readFolder(this.tree, sessionId);
    this.#read.set(sessionId, { stamp, folder });
    return folder;
  }
}
