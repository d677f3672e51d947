import { expect, it } from 'vitest';
import { NOTES } from '../../../tests/support/fixtures';
import { openPage } from '../../../tests/support/page';

async function typed(comment) {
  const page = await openPage();
  const { sessionId, items } = await page.review([NOTES.save, 'Bigger']);
  page.typing.type(sessionId, { itemId: items[0].itemId, comment });
  return page;
}

it('counts as unsaved until the keystrokes are an event', async () => {
  const page = await typed('Much bigger');
  expect(page.saving.status).toBe('saving');
  page.typing.stop();
  await expect.poll(() => page.saving.status).toBe('saved');
  expect(page.sessions.current.items[0].comment).toBe('Much bigger');
});

it('keeps the last text when the field is left blank', async () => {
  const page = await typed('  ');
  await page.typing.save();
  expect(page.sessions.current.items[0].comment).toBe('Bigger');
});

it('has the keystrokes after a reload that came before the pause', async () => {
  await typed('Much bigger');
  const reloaded = await openPage({ keepsDatabase: true });
  await reloaded.typing.save();
  expect(reloaded.sessions.current.items[0].comment).toBe('Much bigger');
});

it("does not change a session that has become another owner's", async () => {
  const page = await typed('Much bigger');
  page.ownership[page.sessions.current.sessionId] = 'foreign';
  await page.typing.save();
  expect(page.sessions.current.items[0].comment).toBe('Bigger');
});

it("has a screen's name after a reload that came while it was typed", async () => {
  const page = await openPage();
  const { sessionId, screens } = await page.review([NOTES.save, 'Bigger']);
  page.typing.type(sessionId, { screenId: screens[0].screenId, comment: 'Editor ' });
  const reloaded = await openPage({ keepsDatabase: true });
  await reloaded.typing.save();
  expect(reloaded.sessions.current.screens[0].displayName).toBe('Editor');
});

it('keeps both texts when the reviewer goes straight on to another field', async () => {
  const page = await typed('Much bigger');
  page.typing.type(page.sessions.current.sessionId, { comment: 'Spring review' });
  await page.typing.save();
  expect(page.sessions.current).toMatchObject({
    name: 'Spring review',
    items: [{ comment: 'Much bigger' }],
  });
});
