import { decode } from 'fast-png';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { parse } from 'smol-toml';
import { packBundle } from '../../src/core/files/bundle';
import { screenPicture } from '../../src/core/session/layout';
import { draftWith, NOTES, png, Review, screenFrom } from '../support/fixtures';
import { NOTES_PROJECT, rowsXml, writeProject } from '../support/projects';
import { expect, test } from '../support/reviewer';
import { BIN, freePort, runCommand, serve } from '../support/shim';

async function bundleOf(review, info, name = 'a.zip') {
  const { contents } = review;
  for (const { screenId } of review.session.screens)
    contents.artifacts.set(screenPicture(screenId), new Blob([png()]));
  writeFileSync(info.outputPath(name), await packBundle(contents, new Map(), 'a-browser'));
  return info.outputPath(name);
}

const twoSent = () => new Review().write([NOTES.save, 'Bigger'], [NOTES.share, 'Smaller']).send();

test('every tool and resource of the contract is listed, with hints', async ({ agentFor }) => {
  const { client } = await agentFor();
  const { tools } = await client.listTools();
  const names = (readOnly) =>
    tools
      .filter(({ annotations }) => annotations.readOnlyHint === readOnly)
      .map(({ name }) => name.slice(8));
  expect(names(true)).toEqual(
    expect.arrayContaining(
      'list_feedback_sessions list_feedback read_feedback status get_current_screen verify_ui_change'.split(
        ' ',
      ),
    ),
  );
  expect(names(false)).toEqual(
    expect.arrayContaining(
      'claim_feedback resolve_feedback capture_runtime_evidence open_feedback_console capture_screen navigate_app collect_runtime_evidence next_feedback reply_feedback import_bundle'.split(
        ' ',
      ),
    ),
  );
  expect((await client.listResources()).resources).toHaveLength(5);
  const read = (name) => client.readResource({ uri: `fixthis://${name}` });
  expect(JSON.parse((await read('screenshot/latest/crop.png')).contents[0].text).available).toBe(
    false,
  );
  await expect(read('nothing')).rejects.toMatchObject({ code: -32602 });
  await expect(read('screen/current')).rejects.toMatchObject({ code: -32603 });
});

test('two agents never get the same item, and the picture marks the target', async ({
  agentFor,
}, info) => {
  writeProject(info.outputPath('project'), NOTES_PROJECT);
  const path = await bundleOf(twoSent(), info);
  const agents = await Promise.all([agentFor(path), agentFor(path)]);
  const taken = await Promise.all(
    [...agents, ...agents].map((agent) => agent.call('next_feedback', { waitSeconds: 0 })),
  );
  expect(taken.flatMap(({ request }) => request ?? []).sort()).toEqual(['Bigger', 'Smaller']);

  const { images, sourceCandidates } = taken.find(({ request }) => request === 'Bigger');
  expect(sourceCandidates[0].code).toContain('13: Text(stringResource(R.string.save))');
  const { width, data } = decode(images[0]);
  const pixel = (x, y) => [...data.subarray((y * width + x) * 3).subarray(0, 3)];
  expect([pixel(180, 397), pixel(180, 424)]).toEqual([
    [210, 60, 12],
    [200, 200, 200],
  ]);
});

test('a cancelled wait claims nothing', async ({ agentFor }, info) => {
  const agent = await agentFor();
  const cancel = new AbortController();
  await expect(
    agent.raw(
      'next_feedback',
      { waitSeconds: 60 },
      { signal: cancel.signal, onprogress: () => cancel.abort() },
    ),
  ).rejects.toThrow();
  // The cancelled wait would have had its turn by the time that another server has started and claimed.
  await agent.call('import_bundle', { path: await bundleOf(twoSent(), info) });
  await (await agentFor()).call('next_feedback');
  expect((await agent.call('list_feedback')).items.map(({ status }) => status)).toEqual([
    'in_progress',
    'ready',
  ]);
});

test('trees that would pass 60 KB are left out until they are asked for', async ({
  agentFor,
}, info) => {
  const review = twoSent();
  review
    .save(
      draftWith(
        [[[9, 20], 'Long']],
        screenFrom(rowsXml(Array.from({ length: 200 }, (_, n) => `Row ${n}`))),
      ),
    )
    .send();
  const agent = await agentFor(await bundleOf(review, info));
  const { content } = await agent.raw('read_feedback');
  expect(Buffer.byteLength(content.map(({ text }) => text).join(''))).toBeLessThanOrEqual(60_000);
  const { screens, note, treesOmitted } = JSON.parse(content[0].text);
  expect([screens.map(({ roots }) => roots.length), treesOmitted]).toEqual([
    [1, 0],
    [screens[1].screenId],
  ]);
  expect(note).toContain('includeTrees');
  expect((await agent.call('read_feedback', { includeTrees: true })).screens[1].roots).toHaveLength(
    1,
  );
});

test('an agent’s own evidence is attached, redacted and cut', async ({ agentFor }, info) => {
  const review = twoSent();
  const agent = await agentFor(await bundleOf(review, info));
  const note = {
    itemId: review.items[0].itemId,
    type: 'trace_artifact',
    summary: `password=hunter2 ${'x'.repeat(300)}`,
  };
  const { runtimeEvidence, items } = await agent.call('capture_runtime_evidence', {
    ...note,
    artifactPath: '.fixthis/a.trace',
  });
  expect(runtimeEvidence).toMatchObject([
    {
      trigger: 'manual_attachment',
      summary: expect.stringMatching(/^password=\[REDACTED\] x{219}…$/),
    },
  ]);
  expect(items[0]).toMatchObject({
    status: 'ready',
    runtimeEvidenceIds: [runtimeEvidence[0].evidenceId],
  });
  for (const [name, args] of [
    ['capture_runtime_evidence', { ...note, artifactPath: '.fixthis/../a' }],
    ['capture_runtime_evidence', { ...note, itemId: 'nope' }],
    ['navigate_app', { action: 'back', extra: 1 }],
    ['navigate_app', { action: 'tap' }],
  ]) {
    await expect(agent.raw(name, args)).rejects.toMatchObject({ code: -32602 });
  }
});

test('a fingerprint from one stored screen finds its element on another', async ({
  agentFor,
}, info) => {
  const review = twoSent().save(
    draftWith([[[9, 20], 'Other']], screenFrom(rowsXml(['Heading', ['Share']]))),
  );
  const agent = await agentFor(await bundleOf(review, info));
  const [{ screenId }, other] = review.session.screens;
  const { itemId, selectedNode } = review.items[1];
  const { fingerprint } = await agent.call('fingerprint_element', {
    screenId,
    nodeUid: selectedNode.uid,
  });
  expect(fingerprint).toMatchObject({
    role: 'Button',
    name: 'Share',
    previousSibling: { name: 'Save' },
  });
  expect((await agent.call('read_feedback', { itemId })).items[0].elementFingerprint).toEqual(
    fingerprint,
  );
  expect(await agent.call('find_by_fingerprint', { fingerprint, screenId })).toMatchObject({
    found: true,
    nodeUid: selectedNode.uid,
  });
  expect(
    (await agent.raw('find_by_fingerprint', { fingerprint, screenId, min_score: 99 })).isError,
  ).toBe(true);
  expect(
    await agent.call('find_by_fingerprint', { fingerprint: { role: 'Text', name: 'Heading' } }),
  ).toMatchObject({ screenId: other.screenId });
  expect((await agent.raw('fingerprint_element', { screenId, nodeUid: 'nope' })).isError).toBe(
    true,
  );
  await expect(agent.raw('find_by_fingerprint', {})).rejects.toMatchObject({ code: -32602 });
});

test('with no page, the phone’s tools say what the person must do', async ({ agentFor }, info) => {
  const review = twoSent();
  const agent = await agentFor(await bundleOf(review, info));
  const calls = {
    status: {},
    look: {},
    act: { steps: [{ action: 'back' }] },
    get_current_screen: {},
    capture_screen: {},
    verify_ui_change: { expectedText: 'a' },
    navigate_app: { action: 'back' },
    collect_runtime_evidence: { itemId: review.items[0].itemId, preset: 'logs' },
  };
  await Promise.all(
    Object.entries(calls).map(([name, args]) =>
      expect(agent.call(name, args)).rejects.toThrow(
        /^PAGE_NOT_ANSWERING:.*Ask the reviewer to open the page/,
      ),
    ),
  );
});

test('the console reuses a running server, resumes a session, and clears orphaned evidence', async ({
  agentFor,
}, info) => {
  const port = await freePort();
  const server = await serve(undefined, port);
  const orphan = info.outputPath('project/.fixthis/runtime-evidence/gone');
  mkdirSync(orphan, { recursive: true });
  const agent = await agentFor(undefined, ['--port', String(port), '--package', 'a.b']);
  const opened = await agent.call('open_feedback_console').finally(server.stop);
  expect(opened).toMatchObject({
    consoleUrl: `${server.url}#session=${opened.sessionId}`,
    packageName: 'a.b',
    resumed: false,
    session: { runtimeEvidencePolicy: 'auto_on_handoff' },
  });
  expect(await agent.call('open_feedback_console')).toMatchObject({
    sessionId: opened.sessionId,
    resumed: true,
  });
  expect((await fetch(server.url)).status).toBe(200);
  const { sessionId } = await agent.call('open_feedback_console', { newSession: true });
  expect([
    (await agent.call('list_feedback')).sessionId,
    sessionId === opened.sessionId,
    existsSync(orphan),
  ]).toEqual([sessionId, false, false]);
});

// eslint-disable-next-line no-empty-pattern
test('stdout holds only protocol, and the server ends with its input even while it serves and waits', async ({}, info) => {
  const child = spawn(
    process.execPath,
    [
      BIN,
      'mcp',
      '--bundle',
      await bundleOf(new Review(), info),
      '--port',
      String(await freePort()),
    ],
    { cwd: info.outputPath() },
  );
  const say = (message) => child.stdin.write(`${JSON.stringify({ jsonrpc: '2.0', ...message })}\n`);
  const exited = once(child, 'exit');
  say({
    id: 1,
    method: 'initialize',
    params: {
      protocolVersion: '2025-06-18',
      capabilities: {},
      clientInfo: { name: 't', version: '1' },
    },
  });
  say({ method: 'notifications/initialized' });
  say({
    id: 2,
    method: 'tools/call',
    params: { name: 'fixthis_next_feedback', arguments: { waitSeconds: 3000 } },
  });
  say({ id: 3, method: 'tools/call', params: { name: 'fixthis_open_feedback_console' } });
  const replies = [];
  for await (const line of createInterface({ input: child.stdout })) {
    if (replies.push(JSON.parse(line)) === 2) child.stdin.end();
  }
  expect(replies).toMatchObject([
    { id: 1, result: { protocolVersion: '2025-06-18', serverInfo: { name: 'fixthis-mcp' } } },
    { id: 3 },
  ]);
  expect((await exited)[0]).toBe(0);
});

// eslint-disable-next-line no-empty-pattern
test('handoff prints a bundle with source lines and pictures that exist', async ({}, info) => {
  const cwd = writeProject(info.outputPath('app'), NOTES_PROJECT);
  expect(runCommand(['handoff'], { cwd })).toMatchObject({
    status: 1,
    stderr: expect.stringContaining('NO_ACTIVE_SESSION'),
  });
  const { stdout } = runCommand(['handoff', await bundleOf(twoSent(), info)], { cwd });
  expect(stdout).toMatch(/\[1\] Bigger[^]*Editor\.kt:13[^]*\[2\] Smaller/);
  expect(existsSync(/^screenshot: (.*)/m.exec(stdout)[1])).toBe(true);
  expect(runCommand(['handoff'], { cwd }).stdout).toBe(stdout);
});

test.describe('init', () => {
  const FILES = {
    '.mcp.json':
      '{\r\n\t"mcpServers": {\r\n\t\t"other": { "command": "x" },\r\n\t\t"fixthis-web": { "command": "old", "env": { "A": "1" } }\r\n\t}\r\n}\r\n',
    '.vscode/mcp.json': '// Ours\n{\n  "inputs": [],\n}\n',
    '.codex/config.toml':
      '# Ours\nmodel = "m"\n\n[mcp_servers.fixthis-web]\ncommand = "old"\nargs = [\n  "a",\n]\nenv = { A = "1" }\n\n# Next\n[mcp_servers.other]\ncommand = "x"\n',
  };

  // eslint-disable-next-line no-empty-pattern
  test('keeps what is there, and writes a command that runs', ({}, info) => {
    const cwd = writeProject(info.outputPath("my app's"), FILES);
    const text = (file) => readFileSync(join(cwd, file), 'utf8');
    expect(runCommand(['init', '--dry-run'], { cwd }).stdout).toContain('fixthis-web.js');
    expect(text('.mcp.json')).toBe(FILES['.mcp.json']);
    for (const client of ['claude', 'cursor', 'codex', 'vscode', 'gemini']) {
      expect(runCommand(['init', '--client', client], { cwd }).stdout).toMatch(/^Added/);
      expect(runCommand(['init', '--client', client], { cwd }).stdout).toContain('already');
    }
    const launch = {
      command: process.execPath,
      args: [BIN, 'mcp', '--project-dir', cwd, '--lean'],
    };
    const servers = { other: { command: 'x' }, 'fixthis-web': { ...launch, env: { A: '1' } } };
    expect(JSON.parse(text('.mcp.json'))).toMatchObject({ mcpServers: servers });
    expect(JSON.parse(text('.cursor/mcp.json'))).toMatchObject({
      mcpServers: { 'fixthis-web': launch },
    });
    expect(JSON.parse(JSON.stringify(parse(text('.codex/config.toml'))))).toEqual({
      model: 'm',
      mcp_servers: {
        ...servers,
        'fixthis-web': {
          ...servers['fixthis-web'],
          env_vars: expect.arrayContaining(['ANDROID_HOME']),
          tool_timeout_sec: 600,
        },
      },
    });
    expect(text('.codex/config.toml')).toMatch(/# Ours[^]*# Next/);
    expect(text('.vscode/mcp.json')).toMatch(
      /^\/\/ Ours[^]*"inputs"[^]*"servers"[^]*"type": "stdio"/,
    );
    expect(runCommand(launch.args.slice(1), { input: '' }).status).toBe(0);
  });

  // eslint-disable-next-line no-empty-pattern
  test('leaves a file that it cannot read as it is', ({}, info) => {
    const cwd = writeProject(info.outputPath('app'), {
      '.mcp.json': '{\n"a": }',
      '.codex/config.toml': 'a = ',
    });
    expect(runCommand(['init'], { cwd })).toMatchObject({
      status: 1,
      stderr: expect.stringMatching(/left as it is.*line 2/),
    });
    expect(runCommand(['init', '--client', 'codex'], { cwd }).status).toBe(1);
    expect(runCommand(['init', '--client', 'emacs'], { cwd }).status).toBe(2);
    expect(readFileSync(join(cwd, '.mcp.json'), 'utf8')).toBe('{\n"a": }');
  });
});
