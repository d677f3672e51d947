import { MemoryTree } from '../../src/core/files/file-tree';
import { acceptRequests } from '../../src/core/files/requests';
import { writeFolder } from '../../src/core/files/write-folder';
import { queue } from '../../src/core/queue';
import { Project } from '../../src/workflows/agent/project';
import { treeOf } from './projects';

export const PAGE = 'page-1';

/**
 * A project folder in memory, with the page that owns its sessions. Time passes only in an agent's
 * pauses. In each, `onPause` runs, and then the page answers requests with `perform`, if it is set.
 */
export class FakeProject {
  time = 1_000_000;
  onPause = () => {};
  perform = undefined;
  #ids = 0;
  #seen = new Set();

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
    clock: { now: () => this.time, pause: (ms) => this.#pause(ms) },
    newId: () => `new-${++this.#ids}`,
    withLock: queue(),
    protectEvidence: async () => {},
  };

  /** Another agent's tool call, which can be cancelled. */
  agent(onlyPackage) {
    const controller = new AbortController();
    return {
      project: new Project(this.ports, onlyPackage),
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

  async #pause(ms) {
    this.time += ms;
    await this.onPause();
    if (!this.perform) return;
    for (const carryOut of await acceptRequests(this.tree, PAGE, this.#seen, () => this.time))
      await carryOut(this.perform);
  }
}
