import { expect, it } from 'vitest';
import { NOTES, NOTES_XML } from '../../../tests/support/fixtures';
import { locate, NOTES_PROJECT, treeOf } from '../../../tests/support/projects';
import { withFindings } from '../target/reliability';
import { checkStale, projectLines } from './stale';

const EDITOR = 'app/src/main/java/notes/Editor.kt';
const source = NOTES_PROJECT[EDITOR];
const { item, findings } = await locate(NOTES_PROJECT, NOTES_XML, NOTES.save);
const check = (files, stored = withFindings(item, findings)) =>
  checkStale(stored, projectLines(treeOf(files)), async () => Object.keys(files));

it.each([
  ['re-indented, with CRLF', { [EDITOR]: source.replaceAll('\n', '\r\n\t') }, { stale: false }],
  [
    'edited',
    { [EDITOR]: source.replace('R.string.save', 'R.string.keep') },
    { stale: true, staleReason: 'excerpt mismatch' },
  ],
  ['moved down', { [EDITOR]: `\n\n${source}` }, { stale: false, line: 15 }],
  ['cut short', { [EDITOR]: 'x' }, { stale: true, staleReason: 'line out of range' }],
  ['deleted', {}, { stale: true, staleReason: 'file not found on host' }],
  ['huge', { [EDITOR]: source.padEnd(3e6) }, { staleReason: 'file too large to verify' }],
  [
    'under another root',
    { [`android/${EDITOR}`]: source },
    { stale: false, repoFile: `android/${EDITOR}` },
  ],
  [
    'under two roots',
    { [`a/${EDITOR}`]: source, [`b/${EDITOR}`]: source },
    { staleReason: 'file not found on host; multiple suffix matches' },
  ],
])('judges a file that was %s', async (_, files, verdict) => {
  expect((await check(files)).sourceCandidates[0]).toMatchObject(verdict);
});

it('lowers the confidence of a stale target', async () => {
  expect((await check({})).targetReliability).toMatchObject({
    confidence: 'LOW',
    warnings: ['SOURCE_INDEX_STALE'],
  });
});

it('does not stay sure of an edit surface whose line changed', async () => {
  const worded = await locate(NOTES_PROJECT, NOTES_XML, NOTES.save, { comment: 'Rename to Keep' });
  const stored = withFindings(worded.item, worded.findings);
  const [{ file, confidence }] = stored.editSurfaceCandidates;
  expect(confidence).not.toBe('LOW');
  const changed = { ...NOTES_PROJECT, [file]: NOTES_PROJECT[file].replace('>Save<', '>Keep<') };
  expect((await check(changed, stored)).editSurfaceCandidates[0].confidence).toBe('LOW');
});

it('reads nothing outside the project', async () => {
  const sourceCandidates = [{ ...findings.sourceCandidates[0], repoFile: '../secret', line: 1 }];
  const checked = await check(
    { '../secret': 'x' },
    { ...item, sourceCandidates, sourceExcerpts: { '../secret:1': 'x' } },
  );
  expect(checked.sourceCandidates[0].staleReason).toBe('path escapes project root');
});
