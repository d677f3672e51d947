import { readdirSync, readFileSync } from 'node:fs';
import { expect, it } from 'vitest';
import { demoScreen } from '../../tests/support/demo-screens';
import { draftWith, Review } from '../../tests/support/fixtures';
import { element, wanted, withMarks } from '../../tests/support/marks';
import { treeOf } from '../../tests/support/projects';
import { addPin } from '../core/draft/history';
import { markLines } from '../core/handoff/marks';
import { elementTree } from '../core/screen/elements';
import { frameOf, point } from '../core/screen/geometry';
import { canvasSize } from '../core/screen/screen';
import { linkProject } from '../core/source/index/link';
import { readProject } from '../core/source/index/read-project';
import { projectLines } from '../core/source/stale';
import { newPin, onArea, onTap } from '../core/target/placement';
import { withFindings } from '../core/target/reliability';
import { followLines } from './follow-lines';
import { SourceLookup } from './source-lookup';

const DEMO = Object.fromEntries(
  readdirSync('public/demo', { recursive: true })
    .filter((path) => /\.(kts?|xml)$/.test(path))
    .map((path) => [path.replaceAll('\\', '/'), readFileSync(`public/demo/${path}`, 'utf8')]),
);
const CART = 'app/src/main/java/com/example/fernway/ui/CartScreen.kt';
const AT = {
  total: [100, 2030],
  checkOut: [540, 2202],
  delivery: [100, 1945],
  chip: [192, 468],
  nextChip: [504, 468],
};

async function today(files) {
  const tree = treeOf(files);
  const lookup = new SourceLookup(linkProject(await readProject(tree)), projectLines(tree));
  return {
    linesOf: projectLines(tree),
    allPaths: async () => Object.keys(files),
    find: async (screen, item) => (await lookup.find(screen, 'com.example.fernway', item)).findings,
  };
}

/** @param at none for a note on the screen */
async function sourced(page, at, marks = []) {
  const screen = demoScreen(page, 1);
  const size = canvasSize(screen);
  const place = at
    ? onTap(point(...at), elementTree(screen.roots, size))
    : onArea(frameOf(size), size);
  const draft = addPin(draftWith([], screen), newPin('pin', place));
  const [item] = new Review().save(
    withMarks(draft, marks, { comment: '.', wholeScreen: !at }),
  ).items;
  return { screen, item: withFindings(item, await (await today(DEMO)).find(screen, item), screen) };
}

const firstOf = ({ elementSources }) => Object.values(elementSources)[0][0];
const codeOf = ({ file, line }) => DEMO[file].split('\n')[line - 1];

it('gives each further element its own line', async () => {
  const { item, screen } = await sourced('cart', AT.checkOut, [element(AT.total)]);
  expect(codeOf(firstOf(item))).toMatch(/total/i);
  expect(markLines(item, screen)[1]).toContain(`source ${CART}:${firstOf(item).line}`);
});

it('says once that the same part of every row has one line', async () => {
  const { item, screen } = await sourced(
    'shop',
    [370, 795],
    [element([370, 1107]), element([370, 1419])],
  );
  expect(codeOf(item.sourceCandidates[0])).toContain('plant.price');
  expect(markLines(item, screen).filter((line) => line.includes('.kt:'))).toEqual([
    expect.stringMatching(/^elements A, B, C share one source line: .*Components.kt:\d+/),
  ]);
});

it('follows a further element’s line, and marks it as stale when it is gone', async () => {
  const { item, screen } = await sourced('cart', AT.checkOut, [element(AT.delivery)]);
  const { line } = firstOf(item);
  const after = async (source) =>
    firstOf(await followLines(await today({ ...DEMO, [CART]: source }), screen, item));
  expect(await after(`\n\n${DEMO[CART]}`)).toMatchObject({
    line: line + 2,
    staleReason: undefined,
  });
  expect(
    await after(
      DEMO[CART].split('\n')
        .toSpliced(line - 1, 1)
        .join('\n'),
    ),
  ).toMatchObject({ staleReason: 'excerpt mismatch' });
});

it('gives those lines to an item that was stored without them', async () => {
  const { item, screen } = await sourced('cart', AT.checkOut, [element(AT.total)]);
  const read = await followLines(await today(DEMO), screen, { ...item, elementSources: undefined });
  expect(read.elementSources).toEqual(item.elementSources);
});

it.each([
  ['shop', 'ShopScreen'],
  ['cart', 'CartScreen'],
  ['plant', 'PlantScreen'],
  ['sign-in', 'SignInScreen'],
])('gives a note on the %s screen the unit that draws it', async (page, name) => {
  const { item } = await sourced(page);
  expect(codeOf(item.sourceCandidates[0])).toContain(`fun ${name}(`);
  expect(item.targetReliability).toMatchObject({ confidence: 'MEDIUM', warnings: [] });
});

it.each([
  ['shop', AT.chip, [element(AT.nextChip), wanted('gap', 16)], 'spacedBy(8.dp)'],
  ['cart', AT.checkOut, [wanted('height', 60)], 'height(52.dp)'],
  ['cart', AT.checkOut, [wanted('background', '#2244AA')], 'containerColor'],
])('orders the edit surfaces by wanted value %#', async (page, at, marks, code) => {
  const { item } = await sourced(page, at, marks);
  expect(codeOf(item.editSurfaceCandidates[0])).toContain(code);
});
