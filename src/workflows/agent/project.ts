import { InputError, RuleError } from '../../core/errors';
import { markMissingFiles } from '../../core/evidence/attachments';
import type { FileTree } from '../../core/files/file-tree';
import {
  folderStamp,
  readFolder,
  readFolders,
  type SessionFolder,
} from '../../core/files/read-folder';
import type { ShimClock } from '../../core/files/requests';
import { Id } from '../../core/schema/fields';
import type { Item } from '../../core/schema/item';
import type { Screen } from '../../core/schema/screen';
import type { Properties } from '../../core/schema/property';
import type { Session } from '../../core/schema/session';
import { artifactPath, EVENTS_DIR, sessionDir, withPicturePaths } from '../../core/session/layout';
import { findItem, isOpenFor } from '../../core/session/session';
import type { SourceTree } from '../../core/source/index/walk';
import { OpenSessions } from './open-sessions';
import { Presence, type ServerProcess } from './presence';

export interface AgentPorts {
  tree: FileTree & { root: string; absolute(path: string): string; exists(path: string): boolean };
  source: {
    tree: SourceTree;
    /** Adds today's source lines to the items. */
    attach(session: Session): Promise<Session>;
    properties(session: Session, item: Item): Promise<Properties | undefined>;
    files(): Promise<unknown[]>;
    applicationIds(): Promise<string[]>;
    changedSince(epochMillis: number, root: string): Promise<string[]>;
  };
  clock: ShimClock;
  process: ServerProcess;
  newId(): string;
  /** Runs `work` while no other shim writes a session of this project. */
  withLock<T>(work: () => Promise<T>): Promise<T>;
  /** Makes the collected logs readable by this user alone. */
  protectEvidence(): Promise<void>;
}

export interface ItemIds {
  sessionId?: string;
  itemId: string;
}

export interface FoundItem {
  folder: SessionFolder;
  item: Item;
}

/** One agent's view of a project's sessions. Each is read again whenever its files have changed. */
export class Project {
  /** The items that this agent has claimed, as it last read them, by id. */
  readonly claimed = new Map<string, Item>();
  readonly presence: Presence;
  readonly openSessions: OpenSessions;
  /** The phone's last answers to this agent. */
  readonly latest: { status?: object; screen?: Pick<Screen, 'roots'> } = {};

  readonly #cache = new Map<string, { stamp: string; folder?: SessionFolder }>();
  #chosen?: { sessionId: string; at: number };

  /** @param onlyPackage keeps the agent to this app's sessions */
  constructor(
    readonly ports: AgentPorts,
    readonly onlyPackage?: string,
  ) {
    this.presence = new Presence(ports, () => this.claimed.size > 0);
    this.openSessions = new OpenSessions(ports.tree, (sessionId) => this.#read(sessionId));
  }

  folders(): ReturnType<typeof readFolders> {
    return readFolders(this.ports.tree, (_, sessionId) => this.#read(sessionId));
  }

  /** Makes a session the current one, until the reviewer works in another. */
  choose(sessionId: string): void {
    this.#chosen = { sessionId, at: this.ports.clock.now() };
  }

  /** The session that a tool means when it names none, if there is one. */
  async current(packageName = this.onlyPackage): Promise<SessionFolder | undefined> {
    const { folders } = await this.folders();
    const newest = folders.find(({ session }) => isOpenFor(session, packageName));
    const chosen = folders.find(({ session }) => session.sessionId === this.#chosen?.sessionId);
    if (!chosen || !newest) return chosen ?? newest;
    const movedOn =
      chosen.session.status === 'closed' ||
      newest.session.updatedAtEpochMillis > (this.#chosen?.at ?? 0);
    return movedOn ? newest : chosen;
  }

  /** The named session. Without a name: the one that holds `itemId`, or else the current one. */
  async folder(sessionId?: string, itemId?: string): Promise<SessionFolder> {
    if (sessionId !== undefined) {
      const folder = await this.#read(sessionId);
      if (folder) return folder;
      throw new InputError(
        `Unknown session ${sessionId}. Leave sessionId out for the current one.`,
      );
    }
    const current = await this.current();
    const { folders, skipped } = await this.folders();
    const open = folders.filter(({ session }) => isOpenFor(session));
    const holder = [current, ...open, ...folders].find(
      (each) => each && findItem(each.session, itemId),
    );
    const folder = holder ?? current;
    if (folder) return folder;
    throw new RuleError(
      'NO_ACTIVE_SESSION',
      [
        `${this.ports.tree.root} has no open feedback session.`,
        'Ask the reviewer to link this folder in the page and press "Send to agent" (fixthis_open_feedback_console gives its address),',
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

  async session(sessionId?: string): Promise<Session> {
    return (await this.folder(sessionId)).session;
  }

  /** @param refuse makes the error for an unknown item, which some tools report as a bad argument */
  async item(
    { sessionId, itemId }: ItemIds,
    refuse = (message: string): Error => new InputError(message),
  ): Promise<FoundItem> {
    const folder = await this.folder(sessionId, itemId);
    const item = findItem(folder.session, itemId);
    if (!item) throw refuse(`Unknown item ${itemId}. See fixthis_read_feedback for the ids.`);
    return { folder, item };
  }

  /** The session with absolute paths, and only those of files that exist. */
  withPaths(stored: Session): Session {
    const { tree } = this.ports;
    const session = withPicturePaths(stored, (key) => {
      const path = artifactPath(stored.sessionId, key);
      return tree.exists(path) ? tree.absolute(path) : undefined;
    });
    const runtimeEvidence = markMissingFiles(session, (path) => tree.exists(path));
    return { ...session, projectRoot: tree.root, runtimeEvidence };
  }

  /** The session as an agent gets it: with absolute paths and today's source lines. */
  async forAgent(stored: Session): Promise<Session> {
    return this.withPaths(await this.ports.source.attach(stored));
  }

  async #read(sessionId: string): Promise<SessionFolder | undefined> {
    if (!Id.safeParse(sessionId).success) return undefined;
    const { tree } = this.ports;
    // A writer that was cut off leaves events that no snapshot has.
    const events = await tree.list(`${sessionDir(sessionId)}/${EVENTS_DIR}`);
    const stamp = `${await folderStamp(tree, sessionId)} ${events.length}`;
    const cached = this.#cache.get(sessionId);
    if (cached?.stamp === stamp) return cached.folder;
    const folder = await readFolder(tree, sessionId);
    this.#cache.set(sessionId, { stamp, folder });
    return folder;
  }
}
