import { expect, it } from 'vitest';
import { composeButton, hierarchy, screenFrom } from '../../../tests/support/fixtures';
import {
  bottomBar,
  list,
  listXml,
  PANTRY,
  text,
  toolbar,
} from '../../../tests/support/list-screens';
import { alignScreens } from '../element/refind';
import { rect } from '../screen/geometry';
import { coverScreen } from './cover';
import { followCovers } from './follow-covers';

const account = (down, gap = 0) =>
  hierarchy(
    toolbar('Account'),
    text('Your details', 100 + down),
    text('IBAN DE89 3704', 140 + down + gap),
    text('Shown on invoices', 180 + down + gap),
    composeButton('Edit', 400),
  );
const IBAN = rect(16, 140, 200, 164);
const CHEESE = rect(16, 252, 200, 276);
const pantry = listXml(PANTRY, 0);

it.each([
  ['it stayed', account(0), IBAN, account(0), 'IBAN', 'Your details'],
  ['it moved', account(0), IBAN, account(40), 'IBAN', 'Shown on invoices'],
  ['its neighbours parted', account(0), IBAN, account(0, 60), 'IBAN', 'Your details'],
  ['its list scrolled a little', pantry, CHEESE, listXml(PANTRY, 40), 'Cheese', PANTRY[4]],
  ['its list scrolled by rows', pantry, CHEESE, listXml(PANTRY, 160), 'Cheese', PANTRY[4]],
  ['its row scrolled', pantry, rect(0, 240, 360, 320), listXml(PANTRY, 80), 'Cheese', PANTRY[4]],
  ['a row came in', pantry, CHEESE, listXml(['New', ...PANTRY], 0), 'Cheese', PANTRY[0]],
  ['it is most of the screen', pantry, rect(0, 80, 360, 560), pantry, 'Cheese', 'Pantry'],
])('covers the secret and not all else when %s', (_, was, box, now, secret, open) => {
  const after = screenFrom(now);
  expect(JSON.stringify(after)).toContain(secret);
  const covers = followCovers(coverScreen(screenFrom(was), [box]), after, false);
  const covered = JSON.stringify(coverScreen(after, covers));
  expect(covered).not.toContain(secret);
  expect(covered).toContain(open);
});

it('leaves another screen alone, but not the same one without a tree', () => {
  const before = { ...coverScreen(screenFrom(account(0)), [IBAN]), activityName: 'Main' };
  const other = { ...screenFrom(pantry), activityName: 'Main' };
  expect(followCovers(before, other, true)).toEqual([]);
  expect(followCovers(before, { ...other, roots: [] }, false)).toEqual([IBAN]);
  expect(followCovers(before, { ...other, roots: [], activityName: 'Other' }, false)).toEqual([]);
});

it('follows to a capture that may or may not be the same screen', () => {
  const page = (...body) => screenFrom(hierarchy(toolbar('Account'), ...body, bottomBar('Home')));
  const before = coverScreen(page(list(['IBAN DE89 3704', ...PANTRY])), [rect(16, 92, 200, 116)]);
  const after = page(text('IBAN DE89 3704', 92), text('Closed in May', 400));
  expect(alignScreens(before, after).screenMatch.verdict).toBe('unsure');
  const covered = coverScreen(after, followCovers(before, after, false));
  expect(JSON.stringify(covered)).not.toContain('IBAN');
});
