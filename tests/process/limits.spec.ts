/* eslint-disable no-empty-pattern */
import { zipSync } from 'fflate';
import { spawnSync } from 'node:child_process';
import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { hierarchy, NOTES_XML } from '../support/fixtures';
import { deflatedRun, MB, sparseFile, zipStating } from '../support/oversized';
import { NOTES_PROJECT, writeProject } from '../support/projects';
import { expect, test } from '../support/reviewer';
import { BIN } from '../support/shim';

const DIR = '.fixthis/feedback-sessions/review-1';
const canLimitData = spawnSync('prlimit', ['--version']).status === 0;

/** Runs a command with a heap of 128 MB, and where the system can, 400 MB of memory in all. */
function capped(cwd, ...args) {
  const node = [process.execPath, '--max-old-space-size=128', BIN, ...args];
  const [command, ...rest] = canLimitData ? ['prlimit', `--data=${400 * MB}`, ...node] : node;
  return spawnSync(command, rest, { cwd, encoding: 'utf8', timeout: 60_000 });
}

const refusal = (reason) => ({ status: 1, stdout: '', stderr: expect.stringMatching(reason) });
const written = (bytes) => (path) => writeFileSync(path, bytes());
const many = (count, name, bytes) =>
  Object.fromEntries(Array.from({ length: count }, (_, n) => [name(n), bytes]));

const BUNDLES = [
  ['is too large', (path) => sparseFile(path, 3000 * MB), /over the limit of 1024 MB\. Split/],
  [
    'unpacks to too much',
    written(() =>
      zipStating(
        200 * MB,
        many(6, (n) => `${DIR}/events/1-${n}.jsonl`, deflatedRun(200)),
      ),
    ),
    /1024 MB when unpacked\. Split/,
  ],
  [
    'has too many entries',
    written(() => zipSync(many(60_001, String, new Uint8Array()), { level: 0 })),
    /more than 60,000 files and folders\. Split/,
  ],
  [
    'has one huge JSON',
    written(() => zipStating(900 * MB, { [`${DIR}/session.json`]: deflatedRun(900) })),
    /session\.json is over the limit of 256 MB\. Split/,
  ],
  [
    'gives 20 GB as 1 MB',
    written(() => zipStating(MB, { [`${DIR}/session.json`]: deflatedRun(20_000) })),
    /does not unpack to its stated size.*Export or download it again/,
  ],
  [
    'is a folder with one huge JSON',
    (path) => {
      mkdirSync(join(path, DIR), { recursive: true });
      sparseFile(join(path, DIR, 'session.json'), 900 * MB);
    },
    /session\.json is over the limit of 256 MB\. Split/,
  ],
];

for (const [fault, make, reason] of BUNDLES) {
  test(`a bundle that ${fault} is refused in little memory`, async ({ agentFor }, info) => {
    const bundle = info.outputPath('bundle');
    make(bundle);
    const agent = await agentFor();
    expect(capped(agent.projectDir, 'handoff', bundle)).toMatchObject(refusal(reason));
    await expect(agent.call('import_bundle', { path: bundle })).rejects.toThrow(reason);
    expect((await agent.call('list_feedback_sessions')).sessions).toEqual([]);
  });
}

const ELEMENT = '<node bounds="[0,0][9,9]"';
const DUMPS = [
  ['bytes', (path) => sparseFile(path, 3000 * MB), /over the limit of 64 MB\. Save one screen/],
  [
    'elements',
    written(() => hierarchy(`${ELEMENT}/>`.repeat(500_000))),
    /more than 50,000 elements/,
  ],
  ['levels', written(() => hierarchy(`${ELEMENT}>`.repeat(40_000))), /more than 500 levels/],
  [
    'levels of other tags',
    written(() => hierarchy('<a>'.repeat(3_000_000))),
    /more than 500 levels/,
  ],
];

for (const [what, make, reason] of DUMPS) {
  test(`a dump with too many ${what} is refused in little memory`, ({}, info) => {
    const project = writeProject(info.outputPath('notes'), NOTES_PROJECT);
    make(join(project, 'dump.xml'));
    expect(capped(project, 'locate', '--dump', 'dump.xml', '--at', '1,1')).toMatchObject(
      refusal(reason),
    );
  });
}

test('a project with too much source is refused in little memory', ({}, info) => {
  const project = writeProject(info.outputPath('notes'), {
    ...NOTES_PROJECT,
    'dump.xml': NOTES_XML,
  });
  const locate = () => capped(project, 'locate', '--dump', 'dump.xml', '--at', '180,424');
  // One huge file is only skipped.
  for (const name of ['Huge.kt', '.gitignore']) sparseFile(join(project, name), 3000 * MB);
  expect(locate()).toMatchObject({ status: 0, stdout: expect.stringContaining('Editor.kt:13') });
  for (let n = 0; n < 300; n++) sparseFile(join(project, `Made${n}.kt`), 2 * MB);
  expect(locate()).toMatchObject(refusal(/512 MB of source\. Choose the app's own folder/));
});
