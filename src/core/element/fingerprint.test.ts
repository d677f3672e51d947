import { expect, it } from 'vitest';
import {
  composeButton,
  hierarchy,
  node,
  NOTES_XML,
  screenFrom,
} from '../../../tests/support/fixtures';
import { ElementFingerprint } from '../schema/element';
import { computeFingerprint, findByFingerprint, scoreFingerprintMatch } from './fingerprint';

const notes = screenFrom(NOTES_XML);
const [{ mergedNodes, unmergedNodes }] = notes.roots;
const named = (nodes, label) => nodes.find((each) => each.text.includes(label));

it('describes a merged node by its role, name, parent and siblings', () => {
  const fingerprint = computeFingerprint(notes, named(mergedNodes, 'Save').uid);
  expect(fingerprint).toEqual({
    role: 'Button',
    name: 'Save',
    parent: { role: 'FrameLayout', name: '' },
    previousSibling: { role: 'TextField', name: 'Title' },
    nextSibling: { role: 'Button', name: 'Share' },
  });
  expect(ElementFingerprint.parse(JSON.parse(JSON.stringify(fingerprint)))).toEqual(fingerprint);
  expect(computeFingerprint(notes, 'compose:0:merged:99')).toBeUndefined();
});

it('finds an unmerged node again as that node', () => {
  const label = named(unmergedNodes, 'Share');
  expect(findByFingerprint(notes, computeFingerprint(notes, label.uid)).node).toBe(label);
});

it('keeps the hint of a field and nothing typed, even from a tree that was not redacted', () => {
  const screen = structuredClone(notes);
  const field = named(screen.roots[0].mergedNodes, 'Title');
  Object.assign(field, { editableText: 'hunter2', text: ['hunter2'] });
  const all = screen.roots[0].mergedNodes.map((each) => computeFingerprint(screen, each.uid));
  expect(JSON.stringify(all)).not.toContain('hunter2');
  expect(computeFingerprint(screen, field.uid).placeholder).toBe('Title');
});

const full = {
  role: 'TextField',
  name: 'Delivery address',
  placeholder: 'Street',
  parent: { role: 'Group', name: 'Checkout' },
  previousSibling: { role: 'Text', name: 'Where to?' },
};

it.for([
  ['nothing', {}, 100],
  ['the role', { role: 'Button' }, 0],
  ['letter case', { name: 'delivery Address' }, 80],
  ['an ending', { name: 'Delivery addresses' }, 80],
  ['the name', { name: 'Billing address' }, 40],
  ["the parent's name", { parent: { role: 'Group', name: 'Basket' } }, 90],
  ['the parent', { parent: undefined }, 85],
  ['a sibling', { nextSibling: { role: 'Button', name: 'Pay' } }, 95],
  ['the placeholder', { placeholder: 'City' }, 95],
])('scores a candidate that differs in %s', ([, change, score]) => {
  expect(scoreFingerprintMatch(full, { ...full, ...change })).toBe(score);
});

it('gives no points for two empty names', () => {
  expect(scoreFingerprintMatch({ ...full, name: '' }, { ...full, name: '' })).toBe(40);
});

it('takes the first of equals, and nothing below the least score', () => {
  const screen = screenFrom(
    hierarchy(
      composeButton('Save', 100),
      node('View', [0, 200, 9, 209]),
      composeButton('Save', 300),
    ),
  );
  const wanted = { role: 'Button', name: 'Save' };
  expect(findByFingerprint(screen, wanted)).toMatchObject({
    node: { boundsInWindow: { top: 100 } },
    score: 75,
  });
  expect(findByFingerprint(screen, wanted, 76)).toBeUndefined();
  expect(findByFingerprint(screen, { role: 'Button', name: 'Quit' })).toBeUndefined();
});
