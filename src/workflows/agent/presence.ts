import type { FileTree } from '../../core/files/file-tree';
import type { Clock } from '../../core/files/requests';
import { readServer, readServers } from '../../core/files/server-files';
import type { ServerFile } from '../../core/schema/web';
import { HEARTBEAT_MS, showsLife } from '../../core/session/claims';
import { serverFile, SESSIONS_DIR } from '../../core/session/layout';
import { jsonBytes } from '../../core/text';

/** The process that an MCP server runs in. */
export interface ServerProcess {
  pid: number;
  /** Equal for processes that see each other's ids: on one computer, and in one container. */
  pidSpace: string;
  isRunning(pid: number): boolean;
  /** Calls `tick` every `ms` without keeping the process alive, and `end` before a clean exit. */
  repeat(ms: number, tick: () => Promise<void>, end: () => Promise<void>): void;
}

interface PresencePorts {
  tree: FileTree;
  clock: Clock;
  process: ServerProcess;
  newId(): string;
}

/** How long a server with no claim keeps up its heartbeat, which protects its last outcomes. */
const IDLE_MS = 600_000;
/** A file this old says no more than a missing one. */
const PRUNE_MS = 120_000;

/** Shows that this server is alive, in a file of its own, and tells which other servers are. */
export class Presence {
  readonly id: string;
  #shownAt?: number;
  /** The last heartbeat of each server that stayed silent when it was waited for. */
  readonly #silent = new Map<string, number>();

  constructor(
    private readonly ports: PresencePorts,
    private readonly holdsClaim: () => boolean,
  ) {
    this.id = ports.newId();
  }

  /** Comes before any record that names this server, so that none is ever taken for abandoned. */
  async show(): Promise<void> {
    const { tree, clock, process } = this.ports;
    await this.#write();
    const first = this.#shownAt === undefined;
    this.#shownAt = clock.now();
    if (!first) return;
    process.repeat(
      HEARTBEAT_MS,
      () => this.#beat(),
      () => this.#beat(true),
    );
    for (const [id, { seenAtEpochMillis }] of await readServers(tree))
      if (clock.now() - seenAtEpochMillis > PRUNE_MS) await tree.remove(serverFile(id));
  }

  /** Since when each of these servers has been gone: 0 if that is unknown. Live ones are left out. */
  async gone(serverIds: string[]): Promise<Map<string, number>> {
    const { tree, clock } = this.ports;
    const others = serverIds.filter((id) => id !== this.id);
    for (let waited = false; ; waited = true) {
      const gone = new Map<string, number>();
      let unsure = false;
      for (const id of others) {
        const file = await readServer(tree, id);
        const dead = file !== undefined && this.#isDead(file);
        if (file && !dead && showsLife(file, clock.now())) continue;
        const seenAt = file?.seenAtEpochMillis ?? 0;
        gone.set(id, file && !file.ended ? seenAt + HEARTBEAT_MS : seenAt);
        if (waited) this.#silent.set(id, seenAt);
        else unsure ||= !dead && this.#silent.get(id) !== seenAt;
      }
      if (!unsure) return gone;
      // After the computer has slept, or `.fixthis` was deleted, a live server looks gone until its next heartbeat.
      await clock.pause(HEARTBEAT_MS + 1000);
    }
  }

  #isDead({ ended, pid, pidSpace }: ServerFile): boolean {
    const { process } = this.ports;
    return ended === true || (pidSpace === process.pidSpace && !process.isRunning(pid));
  }

  #write(ended?: true): Promise<void> {
    const { tree, clock, process } = this.ports;
    const { pid, pidSpace } = process;
    const file: ServerFile = { version: 1, seenAtEpochMillis: clock.now(), pid, pidSpace, ended };
    return tree.write(serverFile(this.id), jsonBytes(file));
  }

  async #beat(ended?: true): Promise<void> {
    const { tree, clock } = this.ports;
    if (!this.holdsClaim() && clock.now() - (this.#shownAt ?? 0) > IDLE_MS) return;
    try {
      // A heartbeat must not bring back a project that was deleted.
      if ((await tree.list(SESSIONS_DIR)).length > 0) await this.#write(ended);
    } catch {
      // The next tool that writes reports what is wrong with the disk.
    }
  }
}
