import { describe, expect, it } from 'vitest';
import {
  composeButton,
  hierarchy,
  node,
  NOTES_XML,
  rootsFrom,
} from '../../../tests/support/fixtures';
import { Root } from '../schema/node';

const merged = (...children) => rootsFrom(hierarchy(...children))[0].mergedNodes.slice(1);
const BOX = [0, 0, 300, 80];

describe('the merged tree', () => {
  it('gives a Compose button its label and the role of its empty child', () => {
    expect(merged(composeButton('Save', 0))).toMatchObject([
      { role: 'Button', text: ['Save'], actions: ['OnClick'], path: ['root', 'node:2'] },
    ]);
  });

  it('keeps a control inside a row as an element of its own', () => {
    const label = node('TextView', BOX, { text: 'Tea' });
    const nodes = merged(node('View', BOX, { clickable: true }, label, composeButton('Add', 0)));
    expect(nodes.map(({ text, role }) => [text, role])).toEqual([
      [['Tea'], undefined],
      [['Add'], 'Button'],
    ]);
  });

  it('merges a selected tab, which is not clickable', () => {
    const label = node('TextView', BOX, { text: 'Home', selected: true });
    expect(merged(node('View', BOX, { selected: true }, label))).toMatchObject([
      { text: ['Home'] },
    ]);
  });

  it('does not let a clickable backdrop swallow the screen', () => {
    const label = node('TextView', BOX, { text: 'Hello' });
    const nodes = merged(node('View', [0, 0, 360, 640], { clickable: true }, label));
    expect(nodes.map(({ text }) => text)).toEqual([[], ['Hello']]);
  });

  it('is valid by the schema, beside the whole unmerged tree', () => {
    const [root] = rootsFrom(NOTES_XML);
    expect(Root.parse(root)).toEqual(root);
    expect([root.mergedNodes.length, root.unmergedNodes.length]).toEqual([5, 10]);
  });
});

describe('redaction', () => {
  it('drops what was typed, wherever the field repeats it, and keeps the label', () => {
    const echo = node('TextView', BOX, { text: 'hunter2' });
    const label = node('TextView', BOX, { text: 'PIN' });
    const attributes = { text: 'hunter2', 'content-desc': 'PIN, hunter2', password: true };
    const roots = rootsFrom(hierarchy(node('EditText', BOX, attributes, echo, label)));
    expect(JSON.stringify(roots)).not.toContain('hunter2');
    expect(roots[0].mergedNodes[1]).toMatchObject({
      text: ['PIN'],
      editableText: '<redacted-password>',
      isPassword: true,
      isSensitive: true,
    });
  });

  it('keeps the hint that an empty field reports as its text', () => {
    const [field] = merged(node('EditText', BOX, { text: 'Search', hint: 'Search' }));
    expect(field).toMatchObject({ text: ['Search'], editableText: undefined, isSensitive: false });
  });

  it('covers fields that complete as you type', () => {
    const [field] = merged(
      node('AutoCompleteTextView', BOX, { text: 'me@example.com', hint: 'To' }),
    );
    expect(field).toMatchObject({ text: ['To'], editableText: '<redacted-editable-text>' });
  });
});
