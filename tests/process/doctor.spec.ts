import { expect, test as base } from '@playwright/test';
import { once } from 'node:events';
import { existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:net';
import { dirname, join } from 'node:path';
import { freePort, runCommand, serve } from '../support/shim';

const test = base.extend({
  // eslint-disable-next-line no-empty-pattern
  async project({}, use, info) {
    const cwd = info.outputPath('app');
    const write = (path, text) => {
      mkdirSync(dirname(join(cwd, path)), { recursive: true });
      writeFileSync(join(cwd, path), text);
    };
    write('app/build.gradle', 'android { defaultConfig { applicationId "com.example.notes" } }');
    write('app/src/main/Main.kt', '@Composable fun Main() { Text("Notes") }');
    const env = { ...process.env, ANDROID_ADB_SERVER_PORT: String(await freePort()) };
    async function doctor(port?) {
      const args = ['doctor', '--port', String(port ?? (await freePort()))];
      return runCommand(args, { cwd, env });
    }
    await use({
      cwd,
      write,
      doctor,
      init: (client) => runCommand(['init', '--client', client], { cwd }),
    });
  },
});

test('doctor starts what init wrote, counts the source, and writes nothing', async ({
  project,
}) => {
  expect(await project.doctor()).toMatchObject({
    status: 1,
    stdout: expect.stringContaining('Run "fixthis-web init"'),
  });
  for (const client of ['gemini', 'codex']) project.init(client);
  project.write('.gitignore', 'old/');
  project.write('old/Main.kt', 'fun old() {}');
  const before = readdirSync(project.cwd, { recursive: true });
  const { status, stdout } = await project.doctor();
  expect(stdout).toMatch(/^ok +Node/);
  expect(stdout).toMatch(/ok +Codex +The server in .codex\/config.toml starts/);
  expect(stdout).toMatch(/ok +Gemini CLI +The server in .gemini\/settings.json starts/);
  expect(stdout).toMatch(/2 files indexed.*\n.*It builds com.example.notes/);
  expect(stdout).toContain('old/: a .gitignore names it');
  expect([status, readdirSync(project.cwd, { recursive: true })]).toEqual([0, before]);
});

test('doctor names an entry that cannot start', async ({ project }) => {
  project.init('claude');
  const written = readFileSync(join(project.cwd, '.mcp.json'), 'utf8');
  for (const [text, cause] of [
    [written.replace(/node(\.exe)?"/, 'node-20.1"'), 'which is gone'],
    [written.replace('--lean', '--slim'), "does not start. fixthis-web: unknown option '--slim'"],
    [written.slice(0, -4), 'not valid JSON'],
  ]) {
    project.write('.mcp.json', text);
    expect(await project.doctor()).toMatchObject({
      status: 1,
      stdout: expect.stringContaining(cause),
    });
  }
});

test('doctor runs no command that came with the project', async ({ project }) => {
  project.write('other.cjs', 'require("fs").writeFileSync("ran", "")');
  const entry = { command: process.execPath, args: [join(project.cwd, 'other.cjs'), 'mcp'] };
  project.write('.mcp.json', JSON.stringify({ mcpServers: { 'fixthis-web': entry } }));
  expect((await project.doctor()).stdout).toContain('it was not tried');
  expect(existsSync(join(project.cwd, 'ran'))).toBe(false);
});

test('doctor tells its own server from another program', async ({ project }) => {
  const own = await serve();
  expect((await project.doctor(new URL(own.url).port)).stdout).toContain('serves the page');
  await own.stop();
  const other = createServer((socket) => socket.destroy()).listen(0, '127.0.0.1');
  await once(other, 'listening');
  expect((await project.doctor(other.address().port)).stdout).toContain('Another program uses it');
  other.close();
});
