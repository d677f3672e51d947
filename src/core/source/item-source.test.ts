import { expect, it } from 'vitest';
import { NOTES_PROJECT, treeOf } from '../../../tests/support/projects';
import { rect } from '../screen/geometry';
import { linkProject } from './index/link';
import { readProject } from './index/read-project';
import { findSource } from './item-source';
import { Locator } from './locator';
import { projectLines } from './stale';

async function withoutTree(comment, files = NOTES_PROJECT) {
  const tree = treeOf(files);
  const locator = new Locator(linkProject(await readProject(tree)), { roots: [] });
  const item = { target: { boundsInWindow: rect(0, 0, 50, 50) }, comment };
  return (await findSource(locator, item, projectLines(tree))).findings;
}

it('finds a capture without a tree by the words that its request quotes', async () => {
  const { sourceCandidates, editSurfaceCandidates } = await withoutTree(
    'Say "Send it" instead of "Share"',
  );
  expect(sourceCandidates[0]).toMatchObject({
    line: 15,
    confidence: 'MEDIUM',
    riskFlags: ['TEXT_ONLY'],
  });
  expect(editSurfaceCandidates[0]).toMatchObject({ role: 'COPY_OR_DATA', line: 15 });
});

it('offers nothing for such a capture when no line writes a quote', async () => {
  expect((await withoutTree('Call it "Elsewhere"')).sourceCandidates).toEqual([]);
});

it('does not take the new wording for a text on the screen', async () => {
  expect((await withoutTree('Change "Elsewhere" to "Share"')).sourceCandidates).toEqual([]);
});

it('goes on from an enum’s row to the text that shows it', async () => {
  const files = {
    'Sort.kt': 'enum class Sort(val label: String) {\nNEW("Newest first"),\nOLD("Oldest first")\n}',
    'Menu.kt': `@Composable
fun SortMenu() {
Sort.entries.forEach { sort ->
Text(sort.label,
fontSize = 11.sp) } }`,
  };
  const { editSurfaceCandidates } = await withoutTree('Make "Oldest first" bigger', files);
  expect(editSurfaceCandidates[0]).toMatchObject({ file: 'Menu.kt', line: 5 });
});
