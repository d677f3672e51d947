import { expect, it } from 'vitest';
import { askPage, acceptRequests } from '../core/files/requests';
import { HandleTree } from './handle-tree';

/** A folder as Chromium on Windows gives it. `disk.busy` more replacements fail, and so do long paths. */
function windowsFolder(root) {
  const disk = { files: new Map(), busy: 0, gone: false };
  const missing = () => new DOMException('Not found', 'NotFoundError');
  const folder = (path) => ({
    name: 'app',
    getDirectoryHandle: async (name) => folder(`${path}/${name}`),
    removeEntry: async (name) => void disk.files.delete(`${path}/${name}`),
    async *keys() {
      if (disk.gone) throw missing();
      for (const key of disk.files.keys())
        if (key.startsWith(`${path}/`)) yield key.slice(path.length + 1);
    },
    async getFileHandle(name, { create } = {}) {
      const key = `${path}/${name}`;
      if (disk.gone || key.length > 259 || (!create && !disk.files.has(key))) throw missing();
      return {
        getFile: async () => new File([disk.files.get(key) ?? ''], name),
        async createWritable() {
          if (`${key}.crswap`.length > 259) throw missing();
          let written;
          return {
            write: async (bytes) => void (written = bytes),
            async close() {
              if (disk.files.has(key) && disk.busy-- > 0)
                throw new DOMException('The state changed', 'InvalidStateError');
              disk.files.set(key, written);
            },
          };
        },
      };
    },
  });
  return { disk, tree: new HandleTree(folder(root)) };
}

it('answers an agent although the answer’s file is open at first', async () => {
  const { disk, tree } = windowsFolder('C:/app');
  const pause = (ms) => new Promise((resolve) => setTimeout(resolve, ms));
  const clock = { now: Date.now, uptime: Date.now, pause };
  const asking = askPage(tree, { id: 'r', action: { kind: 'inspect' } }, clock);
  await expect.poll(() => disk.files.size).toBe(1);
  const [request] = await acceptRequests(tree, 'page', new Set(), clock);
  disk.busy = 4;
  await request.carryOut(async () => 'tapped');
  expect([await asking, disk.busy]).toEqual(['tapped', -1]);
});

it.each([245, 252])(
  'says that a path is too long, under a folder of %i characters',
  async (length) => {
    const { tree } = windowsFolder('C:/'.padEnd(length, 'a'));
    await expect(tree.write('a/file.json', new Uint8Array(1))).rejects.toThrow('path is too long');
  },
);

it('does not blame the path when the project is gone', async () => {
  const { disk, tree } = windowsFolder('C:/app');
  disk.gone = true;
  await expect(tree.write('file.json', new Uint8Array(1))).rejects.toThrow('Not found');
});
