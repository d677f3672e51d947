import { expect, it } from 'vitest';
import { NOTES, NOTES_XML } from '../../tests/support/fixtures';
import { locate, NOTES_PROJECT, treeOf } from '../../tests/support/projects';
import { projectLines } from '../core/source/stale';
import { withFindings } from '../core/target/reliability';
import { followLines } from './follow-lines';

const EDITOR = 'app/src/main/java/notes/Editor.kt';
const { [EDITOR]: source, ...others } = NOTES_PROJECT;
const lookUp = (files) => locate(files, NOTES_XML, NOTES.save);
const { item, findings } = await lookUp(NOTES_PROJECT);
const sent = withFindings(item, findings);

function follow(files, stored = sent) {
  const today = {
    linesOf: projectLines(treeOf(files)),
    allPaths: async () => Object.keys(files),
    find: async () => (await lookUp(files)).findings,
  };
  return followLines(today, { errors: [] }, stored);
}

const firstOf = async (following) => (await following).sourceCandidates[0];

it('follows a line that moves twice', async () => {
  const once = await follow({ ...others, [EDITOR]: `\n${source}` });
  const twice = follow({ ...others, [EDITOR]: `\n\n${source}` }, once);
  expect(await firstOf(twice)).toMatchObject({ line: 15, stale: false });
});

it('finds the line in a file that was renamed', async () => {
  const file = 'app/src/main/java/notes/NoteScreen.kt';
  const first = await firstOf(follow({ ...others, [file]: source }));
  expect(first).toMatchObject({ repoFile: file, line: 13, stale: false });
});

it('marks the line of a deleted file, and clears the mark when the file is back', async () => {
  const deleted = await follow(others);
  expect(deleted.sourceCandidates[0]).toMatchObject({ repoFile: EDITOR, stale: true });
  expect(await firstOf(follow(NOTES_PROJECT, deleted))).toMatchObject({ line: 13, stale: false });
});

it('does not pass another line off for one that was removed', async () => {
  const without = source.split('\n').toSpliced(12, 1).join('\n');
  expect(await firstOf(follow({ ...others, [EDITOR]: without }))).toMatchObject({ stale: true });
});

it("replaces a guess from the wrong project by the right project's line", async () => {
  const guess = {
    ...findings.sourceCandidates[0],
    file: 'Mail.kt',
    repoFile: 'Mail.kt',
    confidence: 'LOW',
  };
  const stored = {
    ...item,
    sourceCandidates: [guess],
    sourceExcerpts: { 'Mail.kt:13': 'Text("Save")' },
  };
  expect(await firstOf(follow(NOTES_PROJECT, stored))).toMatchObject({
    repoFile: EDITOR,
    line: 13,
  });
});

it('does not promote the runner-up when the file of the first line is deleted', async () => {
  const twin = 'app/src/main/java/notes/Viewer.kt';
  const files = { ...others, [twin]: source.replaceAll('Editor', 'Viewer') };
  const rival = { ...findings.sourceCandidates[0], file: twin, repoFile: twin, confidence: 'LOW' };
  const stored = { ...sent, sourceCandidates: [sent.sourceCandidates[0], rival] };
  expect(await firstOf(follow(files, stored))).toMatchObject({ repoFile: EDITOR, stale: true });
});
