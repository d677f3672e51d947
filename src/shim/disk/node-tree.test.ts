import { mkdtempSync, rmSync } from 'node:fs';
import * as fs from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, it, onTestFinished, vi } from 'vitest';
import { NodeTree } from './node-tree';

vi.mock('node:fs/promises', { spy: true });

it('replaces and removes a file that Windows says is open elsewhere', async () => {
  const tree = new NodeTree(mkdtempSync(join(tmpdir(), 'fixthis-')));
  onTestFinished(() => rmSync(tree.root, { recursive: true }));
  const refusal = (code) => Object.assign(new Error(code), { code });

  vi.mocked(fs.rename)
    .mockRejectedValueOnce(refusal('EPERM'))
    .mockRejectedValueOnce(refusal('EBUSY'));
  await tree.write('.fixthis/shim.json', Uint8Array.of(1));
  expect([...(await tree.read('.fixthis/shim.json'))]).toEqual([1]);

  vi.mocked(fs.rm).mockRejectedValueOnce(refusal('EPERM'));
  await tree.remove('.fixthis/shim.json');
  expect(await tree.list('.fixthis')).toEqual([]);
});
