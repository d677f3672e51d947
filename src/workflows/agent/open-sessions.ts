import { readJson, unlessDamaged, type FileTree } from '../../core/files/file-tree';
import type { SessionFolder } from '../../core/files/read-folder';
import { SessionIndex, type Session } from '../../core/schema/session';
import { INDEX_FILE, SESSIONS_DIR } from '../../core/session/layout';

/** One closed session is checked in every so many readings. */
const RECHECK_EVERY = 10;

/**
 * A project's open sessions, for a caller that asks again and again. A closed one is read once, and
 * again when `index.json` lists it as open. That file can lose an update, so they are also checked in turn.
 */
export class OpenSessions {
  /** The one that was checked longest ago comes first. */
  readonly #closed = new Map<string, Session>();
  #indexStamp?: string;
  #readings = 0;

  constructor(
    private readonly tree: FileTree,
    private readonly readFolder: (sessionId: string) => Promise<SessionFolder | undefined>,
  ) {}

  /** The closed sessions that had any of these items when they were last read. */
  closedWith(itemIds: string[]): Session[] {
    const wanted = new Set(itemIds);
    return [...this.#closed.values()].filter(({ items }) =>
      items.some(({ itemId }) => wanted.has(itemId)),
    );
  }

  async read(): Promise<Session[]> {
    const [longestAgo] = this.#closed.keys();
    if (longestAgo && ++this.#readings % RECHECK_EVERY === 0) this.#closed.delete(longestAgo);
    const names = await this.tree.list(SESSIONS_DIR);
    if (this.#closed.size > 0) await this.#followIndex(names);
    const open: Session[] = [];
    for (const name of names.filter((each) => !this.#closed.has(each))) {
      // A broken session hides no other.
      const session = (await this.readFolder(name).catch(() => undefined))?.session;
      if (session?.status === 'closed') this.#closed.set(name, session);
      else if (session) open.push(session);
    }
    return open;
  }

  async #followIndex(names: string[]): Promise<void> {
    const stamp = (await this.tree.stat(INDEX_FILE))?.stamp;
    if (stamp === this.#indexStamp) return;
    this.#indexStamp = stamp;
    const index = await readJson(this.tree, INDEX_FILE, SessionIndex).catch(unlessDamaged);
    for (const { sessionId, status } of index?.sessions ?? [])
      if (status !== 'closed') this.#closed.delete(sessionId);
    const present = new Set(names);
    for (const name of this.#closed.keys()) if (!present.has(name)) this.#closed.delete(name);
  }
}
