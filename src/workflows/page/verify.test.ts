import { expect, it } from 'vitest';
import { hierarchy, node, NOTES, NOTES_XML } from '../../../tests/support/fixtures';
import { openPage, pauseAt } from '../../../tests/support/page';
import { rect } from '../../core/screen/geometry';
import { coverRegion } from './cover';
import { saveDraft } from './save';
import { verifyPhone } from './verify-phone';

const orderFor = (session, more) => ({ session, items: session.items, by: 'reviewer', ...more });

it('stores what changed, with the capture that shows it', async () => {
  const page = await openPage();
  const session = await page.review([NOTES.title, 'Reword']);
  page.device.xml = NOTES_XML.replace('Notes 메모', 'My notes');
  const { capture } = await verifyPhone(page, orderFor(session));
  expect(page.sessions.current.items[0].verifications).toMatchObject([
    { screenId: capture.screen.screenId, changes: [{ what: 'text', after: 'My notes' }] },
  ]);
});

it('stores nothing for another screen', async () => {
  const page = await openPage();
  const session = await page.review([NOTES.title, 'Reword']);
  page.device.xml = hierarchy(node('TextView', [0, 300, 360, 340], { text: 'Welcome back' }));
  expect((await verifyPhone(page, orderFor(session))).itemIds).toEqual([]);
  expect(page.sessions.current).toEqual(session);
});

it('covers on the new capture what the reviewer covered on the old', async () => {
  const page = await openPage();
  await page.annotate([NOTES.save, 'Bigger']);
  await Promise.all([coverRegion(page, rect(0, 30, 360, 80)), page.answer('Cover')]);
  await saveDraft(page, 'close');
  await verifyPhone(page, orderFor(page.sessions.current));
  expect(page.sessions.current.screens).toHaveLength(2);
  expect(JSON.stringify(page.sessions.current)).not.toContain('메모');
});

it('refuses the demo phone for a real review, before acting on it', async () => {
  const page = await openPage();
  const session = await page.review([NOTES.title, 'Reword']);
  page.phone.link.simulated = true;
  const verifying = verifyPhone(page, orderFor(session), page.device.launch);
  await expect(verifying).rejects.toThrow('Connect the real phone');
  expect(page.device.launch).not.toHaveBeenCalled();
});

it.each([
  ['is cancelled', (gate, controller) => (controller.abort(), gate.resume())],
  ['fails', (gate) => gate.fail(new Error('The worker died'))],
])('stores nothing when it %s halfway', async (_, interrupt) => {
  const page = await openPage();
  const session = await page.review([NOTES.title, 'Reword']);
  const controller = new AbortController();
  const comparing = pauseAt(page.matcher, 'compare');
  const verifying = verifyPhone(page, orderFor(session, { signal: controller.signal }));
  await comparing.reached;
  interrupt(comparing, controller);
  await expect(verifying).rejects.toThrow();
  expect(page.sessions.current).toEqual(session);
});

it('leaves out an item that is deleted meanwhile', async () => {
  const page = await openPage();
  const session = await page.review([NOTES.title, 'Reword'], [NOTES.save, 'Bigger']);
  const [deleted, kept] = session.items.map(({ itemId }) => itemId);
  const tree = pauseAt(page.device, 'readTree');
  const verifying = verifyPhone(page, orderFor(session));
  await page.sessions.apply(session, { type: 'web.deleteItem', payload: { itemId: deleted } });
  tree.resume();
  expect((await verifying).itemIds).toEqual([kept]);
});

it('stores into its own session when another is shown meanwhile', async () => {
  const page = await openPage();
  const session = await page.review([NOTES.title, 'Reword']);
  const tree = pauseAt(page.device, 'readTree');
  const verifying = verifyPhone(page, orderFor(session));
  await page.sessions.show();
  tree.resume();
  await verifying;
  expect((await page.sessions.read(session.sessionId)).items[0].verifications).toHaveLength(1);
});

it('keeps one capture when two run at once', async () => {
  const page = await openPage();
  const session = await page.review([NOTES.title, 'Reword']);
  await Promise.all([verifyPhone(page, orderFor(session)), verifyPhone(page, orderFor(session))]);
  const { screens, items } = page.sessions.current;
  expect(screens.slice(1).map(({ screenId }) => screenId)).toEqual(
    items[0].verifications.map(({ screenId }) => screenId),
  );
});
