import { expect, test } from '@playwright/test';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { DIST } from '../support/stand-in-build';

for (const [build, packages] of Object.entries({
  // The page's own, a worker's, and the service worker's.
  app: ['svelte', '@lucide/svelte', '@yume-chan/adb', 'comlink', 'crc-32', 'workbox-precaching'],
  shim: ['@modelcontextprotocol/server', 'commander', 'ws', 'yaml'],
})) {
  test(`the ${build} carries the licences of what it bundles`, () => {
    const notices = readFileSync(join(DIST, build, 'THIRD-PARTY-LICENSES.txt'), 'utf8');
    for (const name of packages) expect(notices).toMatch(new RegExp(`^${name} \\d.*\\n\\n.`, 'm'));
    expect(notices).not.toMatch(/^(eslint|vitest) /m);
  });
}
