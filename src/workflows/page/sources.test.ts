import { expect, it, vi } from 'vitest';
import { NOTES } from '../../../tests/support/fixtures';
import { openPage } from '../../../tests/support/page';
import { SourceCandidate } from '../../core/schema/source';
import { loadEvents } from '../../storage/sessions';
import { sendToAgent } from './send';
import { attachSources } from './sources';

const answerAt = (line) => ({
  findings: {
    sourceCandidates: [
      SourceCandidate.parse({ file: 'Notes.kt', line, score: 1, confidence: 'HIGH' }),
    ],
    editSurfaceCandidates: [],
    sourceExcerpts: {},
  },
});
const lines = ({ items }) => items.map(({ sourceCandidates }) => sourceCandidates[0]?.line);

async function linked(...pins) {
  const page = await openPage();
  const { sessionId } = await page.review(...pins);
  await page.sessions.settled();
  Object.assign(page.project, { covers: () => true, find: vi.fn(async () => answerAt(7)) });
  return { page, sessionId };
}

it('adds no event when it is called a second time', async () => {
  const { page, sessionId } = await linked([NOTES.save, 'Bigger']);
  await Promise.all([attachSources(page, sessionId), attachSources(page, sessionId)]);
  const events = await loadEvents(sessionId);
  expect(events.filter(({ type }) => type === 'web.sourceItem')).toHaveLength(1);
});

it('goes on past an item whose look-up fails', async () => {
  const { page, sessionId } = await linked([NOTES.save, 'Bigger'], [NOTES.title, 'Bolder']);
  page.project.find.mockRejectedValueOnce(new Error('The worker died'));
  await attachSources(page, sessionId);
  expect(lines(page.sessions.current)).toEqual([undefined, 7]);
});

it('leaves a sent item the lines that it went with', async () => {
  const { page, sessionId } = await linked([NOTES.save, 'Bigger']);
  await sendToAgent(page, sessionId);
  page.project.find.mockResolvedValue(answerAt(9));
  await attachSources(page, sessionId);
  expect(lines(page.sessions.current)).toEqual([7]);
});

it("stores where a sent item's line has moved to", async () => {
  const { page, sessionId } = await linked([NOTES.save, 'Bigger']);
  await sendToAgent(page, sessionId);
  page.project.follow.mockImplementation(async (_, __, item) => ({
    ...item,
    ...answerAt(9).findings,
  }));
  await attachSources(page, sessionId);
  expect(page.sessions.current.items[0]).toMatchObject({
    delivery: 'sent',
    sourceCandidates: [{ line: 9 }],
  });
});

it('sends nothing to a project of another app unless the reviewer agrees', async () => {
  const { page, sessionId } = await linked([NOTES.save, 'Bigger']);
  page.project.otherApp.mockResolvedValue('“mail” does not seem to build this app.');
  await Promise.all([sendToAgent(page, sessionId), page.answer()]);
  expect(page.folder.share).not.toHaveBeenCalled();
  const [sent] = await Promise.all([sendToAgent(page, sessionId), page.answer('Write them there')]);
  expect(sent).toBe(1);
});
