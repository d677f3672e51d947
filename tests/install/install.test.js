import { Client } from '@modelcontextprotocol/client';
import { StdioClientTransport } from '@modelcontextprotocol/client/stdio';
import assert from 'node:assert/strict';
import { execFile, spawn } from 'node:child_process';
import { once } from 'node:events';
import { cpSync, mkdirSync, mkdtempSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:net';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { after, before, describe, it } from 'node:test';
import { fileURLToPath, pathToFileURL } from 'node:url';
import { promisify } from 'node:util';

const CHECKOUT = fileURLToPath(new URL('../..', import.meta.url));
const APP = 'com.example.fernway';
const DUMP = `<hierarchy><node package="${APP}" bounds="[0,0][1080,2400]">
  <node class="android.widget.TextView" text="Check out" bounds="[400,2170][680,2230]"/>
</node></hierarchy>`;

const scratch = mkdtempSync(join(tmpdir(), 'fixthis-install-'));
after(() => rmSync(scratch, { recursive: true, force: true }));

// `npm run` puts the checkout's tools on the PATH, and a user has none of them.
const PATH = process.env.PATH.split(':').filter((folder) => !folder.includes('node_modules'));
const env = { ...process.env, PATH: PATH.join(':'), XDG_CACHE_HOME: resolve('test-results/cache') };

async function run(cwd, command, ...args) {
  return (await promisify(execFile)(command, args, { cwd, env, timeout: 600_000 })).stdout.trim();
}

async function freePort() {
  const probe = createServer().listen(0, '127.0.0.1');
  await once(probe, 'listening');
  const { port } = probe.address();
  await new Promise((resolve) => probe.close(resolve));
  return String(port);
}

const QUIETLY = ['--prefer-offline', '--no-audit', '--no-fund'];

/** Each installs the package in an empty folder, and returns its command. */
const INSTALLS = {
  async 'a tarball'(home) {
    const tarball = await run(CHECKOUT, 'npm', 'pack', '--silent', '--pack-destination', home);
    await run(home, 'npm', 'install', '--global', '--prefix', home, ...QUIETLY, `./${tarball}`);
    return join(home, 'bin/fixthis-web');
  },
  // This is the last commit, without any change that is not committed.
  async 'a git URL'(home) {
    const url = `git+${pathToFileURL(CHECKOUT)}#${await run(CHECKOUT, 'git', 'rev-parse', 'HEAD')}`;
    writeFileSync(join(home, 'package.json'), '{}');
    await run(home, 'npm', 'install', ...QUIETLY, url);
    return join(home, 'node_modules/.bin/fixthis-web');
  },
};

describe('installed from', { concurrency: true }, () => {
  for (const [source, install] of Object.entries(INSTALLS)) {
    describe(source, () => {
      const home = join(scratch, source);
      const project = join(home, 'project');
      let bin;

      before(async () => {
        mkdirSync(home);
        bin = await install(home);
        cpSync(join(CHECKOUT, 'public/demo/app'), join(project, 'app'), { recursive: true });
        writeFileSync(join(home, 'dump.xml'), DUMP);
      });

      it('serve gives the page, and every file that it keeps for offline use', async () => {
        const server = spawn(bin, ['serve', '--port', await freePort()], { cwd: home, env });
        try {
          const [line] = await Promise.race([once(server.stdout, 'data'), once(server, 'exit')]);
          const [url] = /http:\S+/.exec(String(line));
          assert.match(await (await fetch(url)).text(), /<title>fixthis-web</);
          const kept = [...(await (await fetch(`${url}sw.js`)).text()).matchAll(/url:"(.+?)"/g)];
          assert.ok(kept.some(([, path]) => path.startsWith('assets/device-')));
          for (const [, path] of kept) {
            const response = await fetch(url + path);
            await response.arrayBuffer();
            assert.equal(response.status, 200, path);
          }
        } finally {
          server.kill();
        }
      });

      it('mcp starts a feedback session in the project, and lists it', async () => {
        const client = new Client({ name: 'test-agent', version: '1' });
        const args = ['mcp', '--project-dir', project, '--port', await freePort()];
        await client.connect(new StdioClientTransport({ command: bin, args, cwd: home, env }));
        const call = async (name) =>
          JSON.parse((await client.callTool({ name, arguments: {} })).content[0].text);
        try {
          await call('fixthis_open_feedback_console');
          const { sessions } = await call('fixthis_list_feedback_sessions');
          assert.equal(sessions[0].packageName, APP);
          const folders = readdirSync(join(project, '.fixthis/feedback-sessions'));
          assert.ok(folders.includes(sessions[0].sessionId));
        } finally {
          await client.close();
        }
      });

      it('locate finds the line', async () => {
        const found = await run(
          project,
          bin,
          'locate',
          '--dump',
          '../dump.xml',
          '--at',
          '540,2200',
        );
        assert.match(found.split('\n')[1], /ui\/CartScreen\.kt:\d+/);
      });
    });
  }
});
