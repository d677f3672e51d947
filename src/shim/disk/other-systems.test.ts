import { expect, it } from 'vitest';
import { folderProblem } from './other-systems';

const windows = { platform: 'win32', env: {} };
const wsl = { platform: 'linux', env: { WSL_DISTRO_NAME: 'Ubuntu' } };

it.each([
  ['/home/me/app', wsl, 'in WSL'],
  ['\\\\wsl.localhost\\Ubuntu\\home\\app', windows, 'in WSL'],
  ['\\\\wsl$\\Ubuntu\\app', windows, 'in WSL'],
  [`C:\\${'a'.repeat(90)}`, windows, '93 characters'],
])('warns of %s', (root, system, cause) => expect(folderProblem(root, system)).toContain(cause));

it.each([
  ['/mnt/c/work/app', wsl],
  ['C:\\Users\\me\\StudioProjects\\app', windows],
  [`/${'a'.repeat(200)}`, { platform: 'darwin', env: {} }],
])('has nothing against %s', (root, system) => expect(folderProblem(root, system)).toBeUndefined());
