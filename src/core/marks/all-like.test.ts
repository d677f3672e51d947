import { expect, it } from 'vitest';
import { hierarchy, node, NOTES_XML, screenFrom, SIZE } from '../../../tests/support/fixtures';
import { listXml } from '../../../tests/support/list-screens';
import { elementTree } from '../screen/elements';
import { labelOf } from '../screen/node';
import { allLike } from './all-like';

/** @param label of the deepest element that has it */
function like(xml, label) {
  const tree = elementTree(screenFrom(xml).roots, SIZE);
  const element = tree.all.findLast((each) => labelOf(each.node) === label);
  return allLike(tree, element).map((each) => labelOf(each.node));
}

const PANTRY = listXml([
  ['Apples', '3 kg'],
  ['Bread', '1 loaf'],
  ['Cheese', '200 g'],
]);

it('gives the same part of every other row', () => {
  expect(like(PANTRY, '1 loaf')).toEqual(['3 kg', '200 g']);
  expect(like(PANTRY, 'Apples')).toEqual(['Bread', 'Cheese']);
  expect(like(PANTRY, 'Delete')).toEqual(['Delete', 'Delete']);
});

const cell = (label, left, top, ...more) =>
  node(
    'View',
    [left, top, left + 160, top + 100],
    { clickable: true },
    ...more,
    node('TextView', [left + 8, top + 70, left + 100, top + 90], { text: label }),
  );

it.each([
  ['flat', (cells) => cells],
  [
    'made of lines',
    ([a, b, c, d]) => [
      node('View', [0, 0, 360, 100], {}, a, b),
      node('View', [0, 120, 360, 220], {}, c, d),
    ],
  ],
])('goes through a grid that is %s', (_, lay) => {
  const cells = [cell('a', 10, 0), cell('b', 190, 0), cell('c', 10, 120), cell('d', 190, 120)];
  expect(like(hierarchy(...lay(cells)), 'a')).toEqual(['b', 'c', 'd']);
});

it('does not take a badge for the title, nor the title for a badge', () => {
  const badge = node('TextView', [200, 4, 240, 18], { text: 'New' });
  const xml = hierarchy(cell('a', 10, 0), cell('b', 190, 0, badge), cell('c', 10, 120));
  expect([like(xml, 'a'), like(xml, 'New')]).toEqual([['b', 'c'], []]);
});

it('gives nothing for an element that is in no row', () => {
  expect([like(PANTRY, 'Pantry'), like(NOTES_XML, 'Notes 메모')]).toEqual([[], []]);
});

it('finds the rows of a menu that each have an id of their own', () => {
  const rows = ['Music', 'Radio', 'Lock'].map((name, at) =>
    node(
      'LinearLayout',
      [8, 100 + 50 * at, 340, 150 + 50 * at],
      { clickable: true, 'resource-id': `com.example.notes:id/row${name}` },
      node('TextView', [40, 110 + 50 * at, 140, 140 + 50 * at], { text: name }),
    ),
  );
  const tree = elementTree(screenFrom(hierarchy(...rows)).roots, SIZE);
  const music = tree.all.find((each) => labelOf(each.node) === 'Music');
  expect(allLike(tree, music).map((each) => labelOf(each.node))).toEqual(['Radio', 'Lock']);
});
