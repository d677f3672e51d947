import { MemoryTree } from '../../src/core/files/file-tree';
import { acceptRequests } from '../../src/core/files/requests';
import { writeFolder } from '../../src/core/files/write-folder';
import { queue } from '../../src/core/queue';
import { Project } from '../../src/workflows/agent/project';
import { treeOf } from './projects';

export const PAGE = 'page-1';

/**
 * A project folder in memory, with the page that owns its sessions. Time passes only in an agent's
 * pauses and in `pass`. In each pause, `onPause` runs, and then the page answers requests with `perform`, if it is set.
 */
export class FakeProject {
  time = 1_000_000;
  /** By how much the wall clock was set forward. */
  clockChange = 0;
  onPause = () => {};
  perform = undefined;
  #ids = 0;
  #seen = new Set();
  /** The running servers' heartbeats, by process id. */
  #running = new Map();
  #pids = 0;

  tree = Object.assign(new MemoryTree(), {
    root: '/app',
    absolute: (path) => `/app/${path}`,
    exists: (path) => this.tree.files.has(path),
  });

  ports = {
    tree: this.tree,
    source: {
      tree: treeOf({}),
      attach: async (session) => session,
      properties: async () => undefined,
      files: async () => [],
      applicationIds: async () => [],
      changedSince: async () => [],
    },
    clock: {
      now: () => this.time + this.clockChange,
      uptime: () => this.time,
      pause: (ms) => this.#pause(ms),
    },
    newId: () => `new-${++this.#ids}`,
    withLock: queue(),
    protectEvidence: async () => {},
  };

  /**
   * Another agent's server and its tool call. `kill` ends the server at once, `exit` ends it
   * cleanly, and `freeze` stops its heartbeat until the function that it returns is called.
   * @param pidSpace another value puts it in a container, where its process cannot be seen
   */
  agent(onlyPackage, pidSpace = 'host') {
    const controller = new AbortController();
    const pid = ++this.#pids;
    const timer = {};
    this.#running.set(pid, timer);
    const process = {
      pid,
      pidSpace,
      isRunning: (other) => this.#running.has(other),
      repeat: (ms, tick, end) => Object.assign(timer, { ms, tick, end, due: this.time + ms }),
    };
    return {
      project: new Project({ ...this.ports, process }, onlyPackage),
      kill: () => void this.#running.delete(pid),
      exit: async () => this.#running.delete(pid) && timer.end?.(),
      freeze() {
        timer.frozen = true;
        return () => (timer.frozen = false);
      },
      signal: controller.signal,
      cancel: () => controller.abort(new Error('Cancelled')),
    };
  }

  async write(review, owner = PAGE) {
    await writeFolder(this.tree, review.contents, { owner });
    return this;
  }

  paths(pattern) {
    return [...this.tree.files.keys()].filter((path) => pattern.test(path));
  }

  /** Lets time pass, with the heartbeats that fall due. */
  async pass(ms) {
    this.time += ms;
    for (const timer of this.#running.values()) {
      if (timer.frozen || !(timer.due <= this.time)) continue;
      timer.due = this.time + timer.ms;
      await timer.tick();
    }
  }

  async #pause(ms) {
    await this.pass(ms);
    await this.onPause();
    if (!this.perform) return;
    for (const request of await acceptRequests(this.tree, PAGE, this.#seen, this.ports.clock))
      await request.carryOut(this.perform);
  }
}
