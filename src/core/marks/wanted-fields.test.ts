import { expect, it } from 'vitest';
import { draftWith, NOTES, screenFrom } from '../../../tests/support/fixtures';
import { findNode } from '../screen/screen';
import { toggleElement, withMark } from './editing';
import { parseWanted, wantedFields } from './wanted-fields';

const { screen, items } = draftWith(
  [
    [NOTES.save, ''],
    [NOTES.share, ''],
  ],
  { ...screenFrom(), densityDpi: 320 },
);
const [save, share] = items.map((pin) => findNode(screen, pin.nodeUid));
const paired = { ...items[0], marks: toggleElement(items[0], share, screen.screenshot) };

it('fills each field with the present value, and leaves an unknown colour empty', () => {
  const fields = wantedFields(screen, paired, save, { background: '#FFFFFF' });
  expect(fields.map(({ now }) => now)).toEqual(['Save', '164', '24', '6', '', '#FFFFFF']);
});

it.each([
  ['gap', '16 dp', { property: 'gap', amount: 16, unit: 'dp' }],
  ['gap', '0,5', { property: 'gap', amount: 0.5, unit: 'dp' }],
  ['gap', '6', 'unchanged'],
  ['gap', ' ', 'unchanged'],
  ['gap', '16px', 'invalid'],
  ['width', '-4', 'invalid'],
  ['background', '1af', { property: 'background', colour: '#11AAFF' }],
  ['background', 'blue', 'invalid'],
  ['wording', 'Keep', { property: 'wording', text: 'Keep' }],
])('reads the %s “%s”', (property, text, expected) => {
  const field = wantedFields(screen, paired, save, {}).find((each) => each.property === property);
  expect(parseWanted(field, text)).toEqual(expected);
});

it('keeps one wanted gap, which goes with the other element', () => {
  const ask = (pin, amount) => ({
    ...pin,
    marks: withMark(pin, { kind: 'wanted', wanted: { property: 'gap', amount, unit: 'dp' } }),
  });
  const asked = ask(ask(paired, 1), 16);
  expect(asked.marks).toMatchObject([{ kind: 'element' }, { wanted: { amount: 16 } }]);
  expect(toggleElement(asked, share, screen.screenshot)).toBeUndefined();
});
