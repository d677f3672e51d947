import { expect, it } from 'vitest';
import {
  hierarchy,
  node,
  NOTES,
  NOTES_XML,
  rootsFrom,
  SIZE,
} from '../../../tests/support/fixtures';
import { elementAt, elementTree, searchElements, stepFrom } from './elements';
import { point } from './geometry';
import { titleOf } from './node';

const tree = elementTree(rootsFrom(NOTES_XML), SIZE);
const title = (element) => element && titleOf(element.node);

it('takes a click on a label to mean its button', () => {
  expect(title(elementAt(tree, point(...NOTES.save)))).toBe('Button “Save”');
});

it('finds no element on a nameless backdrop', () => {
  expect(elementAt(tree, point(...NOTES.blank))).toBeUndefined();
});

it('steps to parent, child and sibling, but never to the role child', () => {
  const save = elementAt(tree, point(...NOTES.save));
  const steps = ['parent', 'child', 'previous', 'next'].map((step) =>
    title(stepFrom(tree, save, step)),
  );
  expect(steps).toEqual(['FrameLayout', 'Text “Save”', 'TextField “Title”', 'Button “Share”']);
  expect(save.children).toHaveLength(1);
});

it('leaves out nodes with empty, inverted or off-screen bounds', () => {
  const boxes = [
    [0, 0, 0, 0],
    [0, 700, 90, 640],
    [0, 700, 90, 740],
  ];
  const xml = hierarchy(...boxes.map((box) => node('TextView', box, { text: 'hidden' })));
  expect(elementTree(rootsFrom(xml), SIZE).all).toHaveLength(1);
});

it('searches kinds, labels and ids', () => {
  expect(searchElements(tree, 'button sha').map(title)).toEqual(['Button “Share”']);
  expect(searchElements(tree, 'id/title').map(title)).toEqual(['Text “Notes 메모”']);
});
