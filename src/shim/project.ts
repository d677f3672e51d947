import { existsSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { resolve } from 'node:path';
import { InputError, messageOf } from '../core/errors';
import { importIntoProject } from '../core/files/agent-folder';
import { unpackBundle } from '../core/files/bundle';
import { sessionDir, withPicturePaths } from '../core/files/layout';
import { readFolder, readFolders } from '../core/files/read-folder';
import type { Session } from '../core/schema/session';
import { hasCode, NodeTree } from './node-tree';
import { ProjectSource } from './project-source';
import { projectRoot, sourceTree } from './source-tree';

/** The feedback sessions of one project folder, read afresh for every call. */
export class Project {
  /** The session of the bundle that this process was given. */
  #loadedId?: string;

  readonly tree: NodeTree;
  readonly source: ProjectSource;

  constructor(directory: string) {
    const root = projectRoot(directory, '--project-dir');
    this.tree = new NodeTree(root);
    this.source = new ProjectSource(sourceTree(root));
  }

  /** Returns what could not be used. */
  async loadBundle(file: string): Promise<string[]> {
    try {
      const { sessions, problems } = await unpackBundle(await readFile(file));
      for (const contents of sessions) {
        const plan = await importIntoProject(this.tree, contents, (path) =>
          this.tree.absolute(path),
        );
        this.#loadedId ??= plan.sessionId;
      }
      return problems;
    } catch (error) {
      const cause = hasCode(error, 'ENOENT', 'EISDIR')
        ? 'There is no such file. Pass the .fixthis.zip that "Export bundle" downloaded.'
        : messageOf(error);
      throw new InputError(`The bundle ${resolve(file)} cannot be loaded. ${cause}`);
    }
  }

  /**
   * The named session. Without a name: the one that holds `itemId`, else the loaded bundle's, else
   * the newest that is open.
   */
  async session(sessionId?: string, itemId?: string): Promise<Session> {
    if (sessionId !== undefined) {
      const folder = await readFolder(this.tree, sessionId);
      if (folder) return folder.session;
      throw new InputError(`Unknown session ${sessionId}. See fixthis_list_feedback_sessions.`);
    }
    const { folders, skipped } = await readFolders(this.tree);
    const sessions = folders.map(({ session }) => session);
    const open = [
      ...sessions.filter((session) => session.sessionId === this.#loadedId),
      ...sessions.filter((session) => session.status !== 'closed'),
    ];
    const holdsItem = (session: Session): boolean =>
      session.items.some((item) => item.itemId === itemId);
    const session = [...open, ...sessions].find(holdsItem) ?? open[0];
    if (session) return session;
    throw new InputError(
      [
        `NO_ACTIVE_SESSION: ${this.tree.root} has no open feedback session.`,
        'Ask the reviewer to press "Export bundle", and start this server with --bundle FILE.',
        ...skipped.map(({ path, message }) => `Skipped ${path}: ${message}`),
      ].join(' '),
    );
  }

  /** The session with absolute paths, and only those of files that exist. */
  located(session: Session): Session {
    const located = withPicturePaths(session, (path) => {
      const file = this.tree.absolute(`${sessionDir(session.sessionId)}/${path}`);
      return existsSync(file) ? file : undefined;
    });
    return { ...located, projectRoot: this.tree.root };
  }
}
