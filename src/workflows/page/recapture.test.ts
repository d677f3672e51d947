import { expect, it } from 'vitest';
import { DEMO_AT, showDemo } from '../../../tests/support/demo-screens';
import { hierarchy, node, NOTES, NOTES_XML } from '../../../tests/support/fixtures';
import { openPage, pauseAt } from '../../../tests/support/page';
import { updatePin } from '../../core/draft/history';
import { rect } from '../../core/screen/geometry';
import { loadDrafts, loadReplaced } from '../../storage/drafts';
import { recapture, undoRecapture } from './recapture';
import { coverRegion } from './cover';
import { discardDraft, saveDraft } from './save';

const comments = ({ items }) => items.map(({ comment }) => comment);

it('moves the pins to the new capture, and stores it in place of the old', async () => {
  const page = await openPage();
  const old = await page.annotate([NOTES.title, 'Bolder']);
  page.device.xml = NOTES_XML.replace('[16,40][200,72]', '[16,50][200,82]');
  await recapture(page, old);
  const { drafts } = await loadDrafts(old.sessionId);
  expect(drafts).toMatchObject([{ items: [{ comment: 'Bolder', bounds: { top: 50 } }] }]);
});

it('carries a pin that is added while the others are being carried', async () => {
  const page = await openPage();
  const old = await page.annotate([NOTES.title, 'Bolder']);
  const carrying = pauseAt(page.matcher, 'carryPins');
  const running = recapture(page, old);
  await carrying.reached;
  page.pin(NOTES.save, 'Bigger');
  carrying.resume();
  await running;
  expect(page.drafts.open.workspaceId).not.toBe(old.workspaceId);
  expect(comments(page.drafts.open)).toEqual(['Bolder', 'Bigger']);
});

it('leaves the draft as it was when the phone is locked', async () => {
  const page = await openPage();
  const old = await page.annotate([NOTES.title, 'Bolder']);
  page.phone.link.locked = true;
  await expect(recapture(page, old)).rejects.toThrow('Your draft is as it was');
  expect(page.drafts.open).toBe(old);
  expect(page.drafts.job).toBeUndefined();
});

it('does not bring back a draft that was discarded meanwhile', async () => {
  const page = await openPage();
  const old = await page.annotate();
  const tree = pauseAt(page.device, 'readTree');
  const running = recapture(page, old);
  await discardDraft(page, old);
  tree.resume();
  await running;
  expect(page.drafts.unfinished).toBe(false);
});

it('holds off a save until it has ended', async () => {
  const page = await openPage();
  const old = await page.annotate([NOTES.title, 'Bolder']);
  const tree = pauseAt(page.device, 'readTree');
  const running = recapture(page, old);
  expect(await saveDraft(page, 'done')).toBe(false);
  tree.resume();
  await running;
  expect(page.sessions.current.items).toEqual([]);
});

async function recaptureCartOnShop(choice) {
  const page = await openPage();
  showDemo(page, 'cart');
  const old = await page.annotate([DEMO_AT.removeOne, 'Bigger']);
  showDemo(page, 'shop');
  await Promise.all([recapture(page, old), page.answer(choice)]);
  return { page, old };
}

it('asks when a pin does not fit, and keeps the draft on a no', async () => {
  const { page, old } = await recaptureCartOnShop();
  expect(page.drafts.open).toBe(old);
});

it('marks a pin that does not fit, also once it is saved, until its place is checked', async () => {
  const { page } = await recaptureCartOnShop('Recapture anyway');
  expect(page.drafts.open.items).toMatchObject([{ targetType: 'area', unplaced: true }]);
  await saveDraft(page, 'close');
  const session = page.sessions.current;
  const [{ itemId, unplaced }] = session.items;
  expect(unplaced).toBe(true);
  await page.sessions.apply(session, { type: 'web.checkPlace', payload: { itemId } });
  expect(page.sessions.current.items[0].unplaced).toBeUndefined();
  expect(JSON.stringify(page.sessions.current.items)).not.toContain('earlier capture');
});

it('is undone after a reload, with the old picture and places and the new words', async () => {
  const { page: first, old } = await recaptureCartOnShop('Recapture anyway');
  const { workspaceId, items } = first.drafts.open;
  first.drafts.update(workspaceId, (draft) =>
    updatePin(draft, items[0].draftItemId, { comment: 'Much bigger' }),
  );
  await first.drafts.flush();
  const page = await openPage({ keepsDatabase: true });
  await page.drafts.next();
  await undoRecapture(page);
  const { drafts } = await loadDrafts(old.sessionId);
  expect(drafts).toHaveLength(1);
  expect(drafts[0].items).toEqual([{ ...old.items[0], comment: 'Much bigger' }]);
  expect(drafts[0].screen).toMatchObject({ displayName: 'Your cart', roots: old.screen.roots });
  expect(await page.sessions.artifact(old.sessionId, drafts[0].screenshotUrl)).toBeDefined();
});

it.each([
  ['saved', (page) => saveDraft(page, 'close')],
  ['covered', (page) => Promise.all([coverRegion(page, rect(0, 0, 99, 99)), page.answer('Cover')])],
])('keeps nothing of the old capture once the new one is %s', async (_, finish) => {
  const { page } = await recaptureCartOnShop('Recapture anyway');
  const draft = page.drafts.open;
  await finish(page);
  expect(await loadReplaced(draft)).toBeUndefined();
});

it('marks the pins of a page that shows another record', async () => {
  const page = await openPage();
  showDemo(page, 'plant');
  const old = await page.annotate([DEMO_AT.addToCart, 'Bigger']);
  showDemo(page, 'another plant');
  await Promise.all([recapture(page, old), page.answer('Recapture anyway')]);
  expect(page.drafts.open.items[0].unplaced).toBe(true);
});

it('keeps the number of a request that was saved before it', async () => {
  const page = await openPage();
  await page.annotate([NOTES.title, 'Bolder']);
  await saveDraft(page, 'keep');
  await recapture(page, page.drafts.open);
  await saveDraft(page, 'close');
  expect(page.sessions.current.items).toMatchObject([{ comment: 'Bolder', sequenceNumber: 1 }]);
});

it('brings back the places and the covers after a recapture of the wrong screen', async () => {
  const page = await openPage();
  await page.annotate([NOTES.save, 'Bigger']);
  await Promise.all([coverRegion(page, rect(0, 30, 360, 80)), page.answer('Cover')]);
  page.device.xml = hierarchy(node('TextView', [0, 300, 360, 340], { text: 'Welcome back' }));
  await Promise.all([recapture(page, page.drafts.open), page.answer('Recapture anyway')]);

  const reloaded = await openPage({ keepsDatabase: true });
  await recapture(reloaded, reloaded.drafts.waiting[0]);
  const { open, beforeRecapture } = reloaded.drafts;
  expect(open.items).toMatchObject([
    { label: 'Button “Save”', comment: 'Bigger', unplaced: undefined },
  ]);
  expect(JSON.stringify(open)).not.toContain('메모');
  expect(JSON.stringify(beforeRecapture.draft.screen)).toContain('Share');
});
