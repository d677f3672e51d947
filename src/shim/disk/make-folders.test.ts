import { expect, it, vi } from 'vitest';
import { makeFolders } from './make-folders';

// What Node 20 does on a read-only disk that has only /app.
vi.mock('node:fs/promises', () => ({
  async mkdir(path, options) {
    if (path !== '/app') throw Object.assign(new Error(), { code: options ? 'ENOENT' : 'EROFS' });
  },
}));

it('reports a read-only disk as that', async () => {
  await expect(makeFolders('/app/.fixthis/servers')).rejects.toMatchObject({ code: 'EROFS' });
});
