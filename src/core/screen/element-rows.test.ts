import { expect, it } from 'vitest';
import { hierarchy, node, rootsFrom, SIZE } from '../../../tests/support/fixtures';
import { elementRows, searchRows } from './element-rows';
import { elementTree } from './elements';

const xml = hierarchy(
  node(
    'android.view.View',
    [0, 0, 360, 300],
    {},
    node(
      'android.view.View',
      [0, 0, 360, 60],
      { clickable: true },
      node('android.widget.TextView', [10, 10, 100, 30], { text: 'Fern' }),
    ),
    node('android.view.View', [0, 70, 24, 94], { 'content-desc': 'New' }),
  ),
);
const tree = elementTree(rootsFrom(xml), SIZE);
const lines = (rows) => rows.map(({ depth, kind, label }) => `${depth} ${kind} ${label}`.trim());

it('names elements plainly, and folds containers and repeated labels', () => {
  expect(lines(elementRows(tree, true))).toEqual(['0 Row Fern', '0 Icon New']);
});

it('lists every element when it does not fold', () => {
  expect(elementRows(tree, false).map(({ element }) => element)).toEqual(tree.all);
});

it('finds an element by its plain name, and a folded one by its class', () => {
  expect(lines(searchRows(tree, 'row fern'))).toEqual(['0 Row Fern']);
  expect(lines(searchRows(tree, 'textview'))).toEqual(['0 Text Fern']);
});
