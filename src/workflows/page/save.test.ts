import { expect, it } from 'vitest';
import { NOTES } from '../../../tests/support/fixtures';
import { fillDisk, openPage, pauseAt } from '../../../tests/support/page';
import { rect } from '../../core/screen/geometry';
import { loadDrafts } from '../../storage/drafts';
import { annotatePhone } from './annotate';
import { coverRegion } from './cover';
import { discardDraft, saveDraft } from './save';

const comments = ({ items }) => items.map(({ comment }) => comment);

it('saves the pins and ends the draft', async () => {
  const page = await openPage();
  const { sessionId } = await page.annotate([NOTES.save, 'Bigger']);
  expect(await saveDraft(page, 'close')).toBe(true);
  expect(comments(page.sessions.current)).toEqual(['Bigger']);
  expect((await loadDrafts(sessionId)).drafts).toEqual([]);
});

it('saves once for two calls', async () => {
  const page = await openPage();
  await page.annotate([NOTES.save, 'Bigger']);
  const results = await Promise.all([saveDraft(page, 'done'), saveDraft(page, 'done')]);
  expect(results).toEqual([true, false]);
  expect(comments(page.sessions.current)).toEqual(['Bigger']);
});

it('waits for the tree, so that an early pin is saved on its element', async () => {
  const page = await openPage();
  const tree = pauseAt(page.device, 'readTree');
  await annotatePhone(page);
  page.pin(NOTES.save, 'Bigger');
  const saving = saveDraft(page, 'close');
  tree.resume();
  await saving;
  expect(page.sessions.current.items[0].target.type).toBe('semantics_node');
});

it('saves nothing when the reviewer keeps editing a blank pin', async () => {
  const page = await openPage();
  await page.annotate([NOTES.save, 'Bigger'], [NOTES.share, '']);
  const [saved] = await Promise.all([saveDraft(page, 'done'), page.answer()]);
  expect(saved).toBe(false);
  expect(page.sessions.current.items).toEqual([]);
  expect(page.drafts.open.lifecycle).toBe('editing');
});

it('asks when the phone has left the screen, and records a forced save', async () => {
  const page = await openPage();
  await page.annotate([NOTES.save, 'Bigger']);
  page.device.screenFingerprint = 'second';
  await Promise.all([saveDraft(page, 'close'), page.answer('Force-save')]);
  expect(page.sessions.current.screens[0].fingerprintCheck).toBe('forced');
});

it('does not ask when the phone gives no fingerprint, as when it is locked', async () => {
  const page = await openPage();
  await page.annotate([NOTES.save, 'Bigger']);
  page.device.screenFingerprint = undefined;
  expect(await saveDraft(page, 'close')).toBe(true);
  expect(page.sessions.current.items[0].targetReliability.confidence).toBe('MEDIUM');
});

it('captures again, and saves nothing, if the reviewer prefers that', async () => {
  const page = await openPage();
  await page.annotate([NOTES.save, 'Bigger']);
  page.device.screenFingerprint = 'second';
  await Promise.all([saveDraft(page, 'close'), page.answer('Re-capture')]);
  expect(page.drafts.open).toMatchObject({ screen: { fingerprint: 'second' } });
  expect([comments(page.drafts.open), page.sessions.current.items]).toEqual([['Bigger'], []]);
});

it('keeps the draft editable on a full disk, and saves it once there is room', async () => {
  const page = await openPage();
  await page.annotate([NOTES.save, 'Bigger']);
  const makeRoom = fillDisk();
  await expect(saveDraft(page, 'close')).rejects.toThrow('its storage is full');
  await page.drafts.flush();
  expect([page.drafts.open.lifecycle, page.saving.status]).toEqual(['editing', 'failed']);
  makeRoom();
  await saveDraft(page, 'close');
  expect(comments(page.sessions.current)).toEqual(['Bigger']);
});

it("saves into the draft's own session when another is shown meanwhile", async () => {
  const page = await openPage();
  const { sessionId } = await page.annotate([NOTES.save, 'Bigger']);
  const check = pauseAt(page.device, 'fingerprint');
  const saving = saveDraft(page, 'close');
  await check.reached;
  await page.sessions.show();
  await page.sessions.ensure('com.example.other');
  check.resume();
  await saving;
  expect(page.sessions.current.items).toEqual([]);
  expect(comments(await page.sessions.read(sessionId))).toEqual(['Bigger']);
});

it('takes back what a discarded draft had saved on the way', async () => {
  const page = await openPage();
  await page.annotate([NOTES.save, 'Bigger']);
  await saveDraft(page, 'keep');
  await Promise.all([discardDraft(page, page.drafts.open), page.answer('Discard')]);
  expect(page.sessions.current).toMatchObject({ screens: [], items: [] });
  expect(page.drafts.open).toBeUndefined();
});

it('takes covered text out of the draft and of its saved screen', async () => {
  const page = await openPage();
  await page.annotate([NOTES.save, 'Bigger']);
  await saveDraft(page, 'keep');
  await Promise.all([coverRegion(page, rect(0, 30, 360, 80)), page.answer('Cover')]);
  expect(JSON.stringify([page.drafts.open, page.sessions.current])).not.toContain('메모');
});
