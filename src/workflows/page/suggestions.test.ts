import { expect, it } from 'vitest';
import { composeButton, hierarchy, node } from '../../../tests/support/fixtures';
import { openPage } from '../../../tests/support/page';
import { undo } from '../../core/draft/history';
import { findSuggestions, requestSuggestion, setDismissed } from './suggestions';

const bare = node('ImageButton', [300, 40, 348, 88], { clickable: true });

async function annotating(options?) {
  const page = await openPage(options);
  page.device.xml = hierarchy(bare, composeButton('Save', 400), composeButton('Save', 460));
  const { screen } = await page.annotate();
  const rules = async () => (await findSuggestions(page, { screen })).suggestions;
  return { page, screen, rules };
}

it('makes a request only when asked, once, and undoably', async () => {
  const { page, rules } = await annotating();
  const [first] = await rules();
  expect(page.drafts.open.items).toEqual([]);
  requestSuggestion(page, first);
  requestSuggestion(page, first);
  expect(page.drafts.open.items).toMatchObject([{ suggestion: 'no-label' }]);
  expect(undo(page.drafts.open).items).toEqual([]);
});

it('keeps a dismissal for later captures and after a reload, until it is taken back', async () => {
  const before = await annotating();
  const [first] = await before.rules();
  await setDismissed(before.page, before.screen, first, true);
  await before.page.drafts.forget(before.page.drafts.open);

  const { page, screen, rules } = await annotating({ keepsDatabase: true });
  expect((await rules()).map(({ rule }) => rule)).toEqual(['same-label']);
  await setDismissed(page, screen, first, false);
  expect(await rules()).toHaveLength(2);
});
