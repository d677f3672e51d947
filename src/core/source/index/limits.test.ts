import { expect, it, vi } from 'vitest';
import { readProject } from './read-project';

function projectOf(count, name, size) {
  const bytes = vi.fn(async () => new Uint8Array());
  const entries = Array.from({ length: count }, (_, n) => ({ name: name(n), isFolder: false }));
  const list = async (folder) => (folder ? entries : [{ name: 'app', isFolder: true }]);
  return { bytes, tree: { list, open: async () => ({ size, stamp: '', bytes }) } };
}

it.each([
  [1_000_000, (n) => `${n}.png`, 1, /more than 1,000,000 files and folders/],
  [50_001, (n) => `${n}.kt`, 1, /more than 50,000 source files/],
  [257, (n) => `${n}.kt`, 2 * 1024 ** 2, /over the limit of 512 MB of source/],
])('refuses a project of %d files before it reads any', async (count, name, size, reason) => {
  const { tree, bytes } = projectOf(count, name, size);
  await expect(readProject(tree)).rejects.toThrow(reason);
  expect(bytes).not.toHaveBeenCalled();
});
