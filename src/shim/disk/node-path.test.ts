import { expect, it } from 'vitest';
import { lastingNodePath } from './node-path';

it.each([
  ['/opt/homebrew/Cellar/node/24.1.0/bin/node', '/opt/homebrew/opt/node/bin/node'],
  ['/usr/local/Cellar/node@22/22.3.0_1/bin/node', '/usr/local/opt/node@22/bin/node'],
  ['/snap/node/10245/bin/node', '/snap/node/current/bin/node'],
  [
    'C:\\scoop\\apps\\nodejs-lts\\22.3.0\\node.exe',
    'C:\\scoop\\apps\\nodejs-lts\\current\\node.exe',
  ],
  ['/usr/bin/node', '/usr/bin/node'],
])('starts %s as %s', (path, lasting) => {
  expect(lastingNodePath(path, () => true)).toBe(lasting);
  expect(lastingNodePath(path, () => false)).toBe(path);
});
