import fc from 'fast-check';
import { strFromU8, unzipSync } from 'fflate';
import { describe, expect, it } from 'vitest';
import { NOTES, Review } from '../../../tests/support/fixtures';
import { MemoryStore } from '../../../tests/support/memory-store';
import {
  editedBytes,
  editedJson,
  editedText,
  FUZZING,
  longRuns,
  survives,
} from '../../../tests/support/mutations';
import { treeOf } from '../../../tests/support/projects';
import { InputError } from '../errors';
import { compactMarkdown } from '../handoff/compact';
import { detailedMarkdown } from '../handoff/precise';
import { nextRecord } from '../session/agent-records';
import { currentRound } from '../session/rounds';
import { textBytes } from '../text';
import { importIntoProject } from './agent-folder';
import { packBundle, unpackBundle, unpackFolder } from './bundle';
import { MemoryTree } from './file-tree';
import { importSession } from './intake';
import { acceptRequests, askPage } from './requests';

const review = new Review().write([NOTES.save, 'Bigger'], [NOTES.blank, 'Empty']).send();
const outcome = { kind: 'outcome', status: 'resolved', text: 'Done' };
review.records = [
  nextRecord(review.session, review.items[0], [], outcome, {
    roundId: currentRound(review.items[0]),
    now: 2000,
  }),
];
const bundle = await packBundle(review.contents, new Map(), 'db-1');
const files = unzipSync(bundle);

const edits = (sample) =>
  fc.oneof(
    { arbitrary: editedJson(sample), weight: 16 },
    { arbitrary: editedText(sample), weight: 3 },
    { arbitrary: longRuns(sample), weight: 1 },
  );

/** Whatever was accepted must also be fit to store and to hand over. */
async function use({ sessions: [contents] }) {
  const project = new MemoryTree();
  await importIntoProject(project, contents, '/project');
  await importSession(new MemoryStore(), contents);
  compactMarkdown(contents.session, { mcp: true });
  detailedMarkdown(contents.session, 'full');
  for (const path of project.files.keys()) expect(path).toMatch(/^\.fixthis\/(?!(.*\/)?\.\.\/)/);
}

describe('a stored file, mutated, gives a result or a typed error', FUZZING, () => {
  it('a zip', () =>
    survives(editedBytes(bundle), (bytes) => unpackBundle(bytes).then(use), [InputError]));

  it.each([
    ['session.json', /session\.json$/],
    ['web.json', /web\.json$/],
    ['a checkpoint', /checkpoint\.json$/],
    ['an event that is replayed', /\.jsonl$/, /checkpoint\.json$/],
    ['an event in the history', /\.jsonl$/],
    ['an agent’s record', /\/agent\//],
  ])('%s', (_, edited, removed) => {
    const kept = Object.entries(files).filter(([path]) => !removed?.test(path));
    const changes = kept
      .filter(([path]) => edited.test(path))
      .map(([path, bytes]) => fc.tuple(fc.constant(path), edits(strFromU8(bytes))));
    const open = (change) => unpackFolder(treeOf(Object.fromEntries([...kept, change]))).then(use);
    return survives(fc.oneof(...changes), open, [InputError], 100);
  });

  it('the list of sessions', async () => {
    const path = '.fixthis/feedback-sessions/index.json';
    const add = (text) =>
      importIntoProject(new MemoryTree(new Map([[path, textBytes(text)]])), review.contents);
    await survives(edits(strFromU8(files[path])), add, [], 50);
  });

  it('a request', () => {
    const action = { kind: 'verify', sessionId: 's', itemId: 'i', launch: true };
    const request = JSON.stringify({ version: 1, to: 'a', deadlineEpochMillis: 1000, action });
    return survives(edits(request), async (text) => {
      const tree = new MemoryTree(new Map([['.fixthis/requests/r.json', textBytes(text)]]));
      for (const accepted of await acceptRequests(tree, 'a', new Set(), {
        now: () => 0,
        pause: async () => {},
      }))
        await accepted.carryOut(async () => 'done');
    });
  });

  it('a response', () => {
    const responses = ['{"state":"done","result":{"a":1}}', '{"state":"failed","message":"No"}'];
    const ask = (text) => {
      const tree = new MemoryTree(new Map([['.fixthis/responses/r.json', textBytes(text)]]));
      let time = 0;
      const clock = {
        now: () => time,
        uptime: () => time,
        pause: async () => void (time += 10_000),
      };
      return askPage(tree, { id: 'r', action: { kind: 'inspect' } }, clock);
    };
    return survives(fc.oneof(...responses.map(edits)), ask, [InputError]);
  });
});
