import { expect, it, vi } from 'vitest';
import { NOTES } from '../../../tests/support/fixtures';
import { openPage } from '../../../tests/support/page';
import { rect } from '../../core/screen/geometry';
import { screenPicture } from '../../core/session/layout';
import { headlineOf } from '../../core/session/verdicts';
import { answerAgent } from './agent-requests';
import { annotateAgain } from './annotate';
import { coverRegion } from './cover';
import { saveDraft } from './save';
import { verifyPhone } from './verify-phone';

const TITLE = rect(0, 30, 360, 80);

it("covers the agent's earlier capture of the same screen too", async () => {
  const page = await openPage();
  const { sessionId, screens } = await page.review([NOTES.save, 'Bigger']);
  const { screenId } = await answerAgent(page, { kind: 'capture' }, new AbortController().signal);
  page.pictures.paintOver = async (picture, { covers }) =>
    covers ? new Blob(['painted']) : picture;
  await annotateAgain(page, sessionId, screens[0]);
  await Promise.all([coverRegion(page, TITLE), page.answer('Cover')]);
  const { session, events, artifacts } = await page.sessions.contents(sessionId);
  expect(session.screens).toHaveLength(2);
  expect(JSON.stringify([session, events])).not.toContain('메모');
  expect(await artifacts.get(screenPicture(screenId)).text()).toBe('painted');
});

it('says beforehand that comparisons are deleted, and keeps no picture of them', async () => {
  const page = await openPage();
  const session = await page.review([NOTES.save, 'Bigger']);
  const { sessionId, items, screens } = session;
  const { capture } = await verifyPhone(page, { session, items, by: 'reviewer' });
  await annotateAgain(page, sessionId, screens[0]);
  const covering = coverRegion(page, TITLE);
  const { message } = await vi.waitUntil(() => page.questions.question);
  expect(message).toContain('before and after of 1 request');
  await Promise.all([covering, page.answer('Cover')]);
  const key = screenPicture(capture.screen.screenId);
  expect(await page.sessions.artifact(sessionId, key)).toBeUndefined();
});

it('says nothing of the text of a covered element when it is verified', async () => {
  const page = await openPage();
  await page.annotate([NOTES.title, 'Reword']);
  await Promise.all([coverRegion(page, TITLE), page.answer('Cover')]);
  await saveDraft(page, 'close');
  const session = page.sessions.current;
  await verifyPhone(page, { session, items: session.items, by: 'reviewer' });
  const [verification] = page.sessions.current.items[0].verifications;
  expect(headlineOf(verification)).toBe('Its size and place are the same, but it is covered');
});
