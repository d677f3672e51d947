import { spawnSync } from 'node:child_process';
import { appendFileSync, readdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { packBundle } from '../../src/core/files/bundle';
import { NOTES, NOTES_XML, Review } from '../support/fixtures';
import { locate, NOTES_PROJECT, writeProject } from '../support/projects';
import { expect, test } from '../support/reviewer';
import { BIN } from '../support/shim';

const EDITOR = 'app/src/main/java/notes/Editor.kt';

function setUp(info) {
  const project = writeProject(info.outputPath('notes'), NOTES_PROJECT);
  const dump = info.outputPath('dump.xml');
  writeFileSync(dump, Buffer.from(`\ufeff${NOTES_XML}`, 'utf16le'));
  const run = (...args) =>
    spawnSync(process.execPath, [BIN, ...args], { encoding: 'utf8', cwd: project });
  return { project, dump, run };
}

// eslint-disable-next-line no-empty-pattern
test('locate answers each point, and writes nothing', ({}, info) => {
  const { project, dump, run } = setUp(info);
  const listing = () => readdirSync(project, { recursive: true });
  const before = listing();
  const points = [NOTES.save, NOTES.share, NOTES.blank].flatMap((at) => ['--at', at.join()]);
  expect(JSON.parse(run('locate', '--dump', dump, ...points, '--json').stdout)).toMatchObject([
    {
      selectedNode: { text: ['Save'] },
      selection: { kind: 'SEMANTICS_NODE' },
      searchHints: ['Save', 'EditorScreen'],
    },
    { sourceCandidates: [{ repoFile: EDITOR, line: 15, confidence: 'HIGH' }] },
    { selection: { kind: 'TAP_POINT' } },
  ]);
  const { stdout } = run(
    'locate',
    '--dump',
    dump,
    '--at',
    NOTES.save.join(),
    '--comment',
    'Reword it',
  );
  expect(stdout).toMatch(/HIGH +app\/.*Editor\.kt:13 .*edit +app\/.*strings\.xml:3/s);
  expect(listing()).toEqual(before);
});

// eslint-disable-next-line no-empty-pattern
test('locate explains bad input, and index feeds it', ({}, info) => {
  const { project, dump, run } = setUp(info);
  const empty = writeProject(info.outputPath('empty'), { 'README.md': '' });
  for (const [args, status, reason] of [
    [['--dump', dump], 2, /at least one --at/],
    [['--dump', dump, '--at', '5;5'], 2, /540,1200/],
    [['--dump', dump, '--at', '5,5000'], 1, /outside its screen/],
    [['--dump', join(project, EDITOR), '--at', '5,5'], 1, /no <hierarchy>/],
    [['--dump', 'missing.xml', '--at', '5,5'], 1, /missing\.xml cannot be used/],
    [['--dump', dump, '--at', '5,5', '--project', empty], 1, /has no Kotlin/],
    [['--dump', dump, '--at', '5,5', '--index', dump], 1, /not valid JSON/],
  ]) {
    expect(run('locate', ...args)).toMatchObject({
      status,
      stdout: '',
      stderr: expect.stringMatching(reason),
    });
  }

  const index = info.outputPath('index.json');
  writeFileSync(index, run('index', '--project', project).stdout);
  const { stdout } = run(
    'locate',
    '--project',
    empty,
    '--index',
    index,
    '--dump',
    dump,
    '--at',
    NOTES.save.join(),
  );
  expect(stdout).toMatch(/Button “Save”\n.*Editor\.kt:13/);
});

test('the shim finds the source of items that lack it, and checks the rest', async ({
  agentFor,
}, info) => {
  const review = new Review().write([NOTES.save, 'Stored'], [NOTES.share, 'Bare']);
  const { findings } = await locate(NOTES_PROJECT, NOTES_XML, NOTES.save);
  review.change('web.sourceItem', { itemId: review.items[0].itemId, findings }).send();
  const bundle = info.outputPath('a.zip');
  writeFileSync(bundle, await packBundle(review.contents, new Map(), 'a-browser'));

  const agent = await agentFor(bundle);
  writeProject(agent.projectDir, NOTES_PROJECT);
  const firsts = async () =>
    (await agent.call('read_feedback')).items.map((item) => item.sourceCandidates[0]);
  expect(await firsts()).toMatchObject([
    { line: 13, stale: false },
    { line: 15, stale: false },
  ]);

  writeProject(agent.projectDir, { [EDITOR]: '// One more line.\n' });
  appendFileSync(join(agent.projectDir, EDITOR), NOTES_PROJECT[EDITOR]);
  expect(await firsts()).toMatchObject([
    { line: 14, stale: false },
    { line: 16, stale: false },
  ]);

  const lines = NOTES_PROJECT[EDITOR].split('\n');
  writeProject(agent.projectDir, { [EDITOR]: lines.with(12, '    Spacer()').join('\n') });
  expect(await firsts()).toMatchObject([
    { line: 13, stale: true },
    { line: 15, stale: false },
  ]);
  expect((await agent.call('read_feedback')).markdown).toContain('⚠ stale: excerpt mismatch');
});
