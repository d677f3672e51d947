import { expect, it } from 'vitest';
import { NOTES, NOTES_XML } from '../../../tests/support/fixtures';
import { openPage, pauseAt } from '../../../tests/support/page';
import { loadDrafts } from '../../storage/drafts';
import { recapture } from './recapture';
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
