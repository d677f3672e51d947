import { unzipSync, zipSync } from 'fflate';
import { spawnSync } from 'node:child_process';
import { mkdirSync, readdirSync, readFileSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { packBundle } from '../../src/core/files/bundle';
import { NodeTree } from '../../src/shim/disk/node-tree';
import { NOTES, Review } from '../support/fixtures';
import { overfullPng } from '../support/oversized';
import { writeProject } from '../support/projects';
import { expect, test } from '../support/reviewer';
import { runCommand } from '../support/shim';

const DIR = '.fixthis/feedback-sessions/review-1';
const PRIVATE = 'val line = "private-4711"\nval next = "private-4712"';

async function bundleFiles(change = (item) => item) {
  const { contents } = new Review().write([NOTES.save, 'Bigger']).send();
  const session = { ...contents.session, items: contents.session.items.map(change) };
  return unzipSync(await packBundle({ ...contents, session }, new Map(), 'db-1'));
}

function zipAt(path, files) {
  writeFileSync(path, zipSync(files));
  return path;
}

function setUp(info) {
  const outside = writeProject(info.outputPath('outside'), { 'Private.kt': PRIVATE });
  const project = info.outputPath('project');
  mkdirSync(project, { recursive: true });
  return {
    outside,
    project,
    handoff: (bundle) => runCommand(['handoff', bundle], { cwd: project }),
  };
}

test('an unzipped bundle loads by every way in', async ({ agentFor }, info) => {
  const folder = writeProject(info.outputPath('Notes 2.fixthis'), await bundleFiles());
  const agent = await agentFor(folder);
  expect((await agent.call('list_feedback')).items).toMatchObject([{ comment: 'Bigger' }]);
  expect((await agent.call('import_bundle', { path: folder })).outcome).toBe('unchanged');
  // The folder may also be the project itself.
  expect(runCommand(['handoff', '.'], { cwd: folder }).stdout).toContain('Bigger');
  rmSync(join(folder, '.fixthis'), { recursive: true });
  await expect(agent.call('import_bundle', { path: folder })).rejects.toThrow(/hidden \.fixthis/);
});

for (const flag of ['-fd', '-fz']) {
  // eslint-disable-next-line no-empty-pattern
  test(`a bundle that zip ${flag} made again loads`, async ({}, info) => {
    test.skip(spawnSync('zip', ['-v']).status !== 0, 'There is no zip command.');
    const folder = writeProject(info.outputPath('Notes'), await bundleFiles());
    spawnSync('zip', ['-r', flag, 'again.zip', 'Notes'], { cwd: dirname(folder) });
    expect(setUp(info).handoff(info.outputPath('again.zip')).stdout).toContain('Bigger');
  });
}

// eslint-disable-next-line no-empty-pattern
test('no entry’s name decides where a file goes', async ({}, info) => {
  const { outside, project, handoff } = setUp(info);
  const names = [
    '../outside/planted',
    '..\\outside\\planted',
    join(outside, 'planted'),
    'planted',
    `${DIR}/../../../planted`,
    `${DIR}/../../../../outside/Private.kt`,
    `${DIR}/artifacts/screens/planted`,
    '.fixthis/feedback-sessions/../planted',
    '.fixthis/requests/planted.json',
  ];
  const planted = Object.fromEntries(names.map((name) => [name, Buffer.from('planted')]));
  const bundle = zipAt(info.outputPath('a.zip'), { ...(await bundleFiles()), ...planted });
  expect(handoff(bundle).stdout).toContain('Bigger');
  expect(readdirSync(project)).toEqual(['.fixthis']);
  expect(readdirSync(info.outputPath(), { recursive: true }).join()).not.toContain('planted');
  expect(readFileSync(join(outside, 'Private.kt'), 'utf8')).toBe(PRIVATE);
  for (const path of ['planted', '.fixthis/../planted'])
    await expect(new NodeTree(project).write(path, Buffer.alloc(1))).rejects.toThrow(/outside/);
});

for (const link of [
  '.fixthis',
  '.fixthis/feedback-sessions',
  DIR,
  `${DIR}/artifacts`,
  '.fixthis/runtime-evidence',
]) {
  // eslint-disable-next-line no-empty-pattern
  test(`nothing is written through a link at ${link}`, async ({}, info) => {
    const { outside, project, handoff } = setUp(info);
    mkdirSync(dirname(join(project, link)), { recursive: true });
    symlinkSync(outside, join(project, link));
    const { status, stderr } = handoff(zipAt(info.outputPath('a.zip'), await bundleFiles()));
    expect([status, stderr]).toEqual([1, expect.stringContaining('is a link')]);
    expect(readdirSync(outside)).toEqual(['Private.kt']);
  });
}

// eslint-disable-next-line no-empty-pattern
test('a link in an unzipped bundle is not followed', async ({}, info) => {
  const { outside, project, handoff } = setUp(info);
  const files = await bundleFiles();
  const folder = writeProject(info.outputPath('Notes'), files);
  const [picture, crop] = ['-full.png', '-crop.png'].map((end) =>
    Object.keys(files).find((path) => path.endsWith(end)),
  );
  rmSync(join(folder, picture));
  symlinkSync(join(outside, 'Private.kt'), join(folder, picture));
  expect(handoff(folder).stderr).toMatch(/-full\.png is missing/);
  expect(readdirSync(join(project, dirname(picture)))).toEqual([crop.split('/').at(-1)]);
});

test('a candidate gets lines only from the project’s own source', async ({ agentFor }, info) => {
  const { outside, project } = setUp(info);
  const inside = ['local.properties', '.env', '.keys/id.json'];
  writeProject(project, {
    ...Object.fromEntries(inside.map((path) => [path, PRIVATE])),
    'app/Own.kt': 'val line = "public-4711"',
  });
  symlinkSync(outside, join(project, 'app/linked'));
  symlinkSync(join(outside, 'Private.kt'), join(project, 'app/Linked.kt'));
  const linked = ['app/linked/Private.kt', 'app/Linked.kt'];
  const escaping = ['../outside/Private.kt', join(outside, 'Private.kt')];
  const agent = await agentFor();

  for (const [n, file] of ['app/Own.kt', ...inside, ...linked, ...escaping].entries()) {
    const own = file === 'app/Own.kt';
    const files = await bundleFiles((item) => ({
      ...item,
      sourceCandidates: [
        {
          file,
          line: 1,
          score: 1,
          confidence: 'HIGH',
          matchedTerms: [],
          matchReasons: [],
          riskFlags: [],
        },
      ],
      sourceExcerpts: { [`${file}:1`]: own ? 'val line = "public-4711"' : PRIVATE.split('\n')[0] },
    }));
    rmSync(join(project, '.fixthis/feedback-sessions'), { recursive: true, force: true });
    await agent.call('import_bundle', { path: zipAt(info.outputPath(`${n}.zip`), files) });
    const read = await agent.call('read_feedback');
    // The excerpt is the file's true first line, so a fresh candidate shows that the file was read.
    expect(read.items[0].sourceCandidates[0].stale, file).toBe(!own);
    expect(JSON.stringify([read, await agent.call('next_feedback')])).not.toContain('private-4712');
  }
});

test('a picture that inflates without end is left out of the request', async ({
  agentFor,
}, info) => {
  const files = await bundleFiles();
  files[Object.keys(files).find((path) => path.endsWith('-full.png'))] = overfullPng(20_000);
  const agent = await agentFor(zipAt(info.outputPath('a.zip'), files));
  const next = await agent.call('next_feedback');
  expect([JSON.stringify(next).includes('Bigger'), next.images]).toEqual([true, undefined]);
});
