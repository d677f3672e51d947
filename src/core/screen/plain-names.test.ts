import { expect, it } from 'vitest';
import { hierarchy, node, rootsFrom, SIZE } from '../../../tests/support/fixtures';
import { onNode } from '../target/placement';
import { elementRows } from './element-rows';
import { elementTree } from './elements';

it.each([
  ['Text', [16, 100, 120, 120], {}],
  ['Icon', [16, 100, 40, 124], {}],
  ['Image', [80, 100, 280, 300], {}],
  ['Section', [16, 100, 344, 180], {}],
  ['Button', [16, 100, 120, 140], { clickable: true }],
  ['Row', [16, 100, 344, 160], { clickable: true }],
  ['Card', [16, 100, 344, 300], { clickable: true }],
  ['Tappable area', [0, 0, 360, 300], { clickable: true }],
])('calls a view with no role "%s" in the list and on its pin', (kind, box, attributes) => {
  const xml = hierarchy(node('View', box, { 'content-desc': 'Fern', ...attributes }));
  const row = elementRows(elementTree(rootsFrom(xml), SIZE), true).at(-1);
  expect(row.kind).toBe(kind);
  expect(onNode(row.element.node, SIZE, 'TAP_SELECT').label).toBe(`${kind} “Fern”`);
});
