import { expect, test } from '@playwright/test';
import { spawnSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { BIN, serve } from '../support/shim';

const run = (...args) =>
  spawnSync(process.execPath, [BIN, ...args], { encoding: 'utf8', timeout: 30_000 });

test('--help and --version', () => {
  expect(run('--help')).toMatchObject({ status: 0, stdout: expect.stringMatching(/serve.*mcp/s) });
  expect(run('--version').stdout.trim()).toBe(
    JSON.parse(readFileSync('package.json', 'utf8')).version,
  );
});

test('a build leaves the command executable, as `npm link` needs it', () => {
  test.skip(process.platform === 'win32', 'Windows has no such bit.');
  expect(spawnSync(BIN, ['--version']).status).toBe(0);
});

test('each command has a help of its own', () => {
  for (const [command, flag] of Object.entries({
    serve: '--adb',
    init: '--dry-run',
    doctor: '--port',
    mcp: '--bundle',
    handoff: '--session',
    export: '--out',
    locate: '--at',
    index: '--project',
    refind: '--bounds',
  })) {
    expect(run(command, '--help')).toMatchObject({
      status: 0,
      stdout: expect.stringMatching(new RegExp(`^Usage: fixthis-web ${command} .*${flag} `, 's')),
    });
  }
});

for (const [args, status, reason] of [
  [['frobnicate'], 2, /Unknown command "frobnicate".*--help/s],
  [['serve', '--prot', '1'], 2, /--prot/],
  [['export', 'stray'], 2, /^fixthis-web: too many arguments/],
  [['serve', '--port', 'abc'], 2, /1 to 65535/],
  [['mcp', '--project-dir', 'no-such-folder'], 1, /is not a folder/],
  [['mcp', '--bundle', 'no-such.zip'], 1, /no-such\.zip cannot be loaded.*no such file/],
  [['mcp', '--bundle', 'package.json'], 1, /not a whole zip/],
]) {
  test(`${args.join(' ')} fails with the reason`, () => {
    expect(run(...args)).toMatchObject({
      status,
      stdout: '',
      stderr: expect.stringMatching(reason),
    });
  });
}

test('serve gives the app and nothing else, and never moves to another port', async () => {
  const server = await serve();
  try {
    const page = await fetch(server.url);
    expect(page.headers.get('content-security-policy')).toContain("default-src 'self'");
    expect(await page.text()).toContain('<title>fixthis-web</title>');
    expect((await fetch(`${server.url}..%2fshim%2ffixthis-web.js`)).status).toBe(404);
    expect(run('serve', '--port', new URL(server.url).port)).toMatchObject({
      status: 0,
      stdout: expect.stringContaining(`already running at ${server.url}`),
    });
  } finally {
    await server.stop();
  }
});
