import { expect, it, vi } from 'vitest';
import { FakeProject } from '../../../tests/support/fake-project';
import { NOTES, NOTES_XML, Review, rootsFrom, screenFrom } from '../../../tests/support/fixtures';
import { SHIM_OWNER } from '../../core/schema/web';
import { fingerprintOfNode } from './fingerprints';
import {
  captureScreen,
  collectEvidence,
  findText,
  inspect,
  phoneStatus,
  verifyItem,
} from './phone';

const EXCHANGE = /\/(requests|responses)\//;
const INSPECTION = { roots: rootsFrom(NOTES_XML), errors: [] };

/** A page that stores a new screen at each request. */
async function setUp(owner) {
  const review = new Review().write([NOTES.save, 'Bigger']).send();
  const folder = await new FakeProject().write(review, owner);
  folder.perform = vi.fn(async () => {
    const screen = screenFrom();
    await folder.write(review.change('web.addScreen', { screen }));
    return { sessionId: 'review-1', screenId: screen.screenId };
  });
  return { review, folder, agent: folder.agent(), ids: { itemId: review.items[0].itemId } };
}

it('captures into the current session, and returns the picture’s absolute path', async () => {
  const { folder, agent } = await setUp();
  const { screen } = await captureScreen(agent);
  expect(folder.perform).toHaveBeenCalledWith({ kind: 'capture', sessionId: 'review-1' });
  expect(screen.screenshot.desktopFullPath).toMatch(/^\/app\/\.fixthis\/.*-full\.png$/);
});

it('gives each of two calls at the same time its own answer', async () => {
  const { folder, agent } = await setUp();
  folder.perform = async (action) =>
    action.kind === 'inspect' ? INSPECTION : Promise.reject(new Error('NO_DEVICE: None.'));
  const [found, status] = await Promise.allSettled([findText(agent, ' SAVE'), phoneStatus(agent)]);
  expect(found.value).toMatchObject({ found: true, matchingNodes: [{ text: 'Save' }] });
  expect(status.reason.message).toBe('NO_DEVICE: None.');
  expect(folder.paths(EXCHANGE)).toEqual([]);
});

it('withdraws its request when it is cancelled', async () => {
  const { folder, agent } = await setUp();
  folder.perform = undefined;
  folder.onPause = agent.cancel;
  await expect(inspect(agent)).rejects.toThrow('Cancelled');
  expect(folder.paths(EXCHANGE)).toEqual([]);
});

it('says so when the captured screen was deleted before it was read', async () => {
  const { folder, agent } = await setUp();
  folder.perform = async () => ({ sessionId: 'review-1', screenId: 'deleted' });
  await expect(captureScreen(agent)).rejects.toThrow(/not in this folder/);
});

it('asks no page to verify in a session that none owns', async () => {
  const { folder, agent, ids } = await setUp(SHIM_OWNER);
  await expect(verifyItem(agent, { ...ids, launch: true })).rejects.toMatchObject({
    code: 'PAGE_NOT_ANSWERING',
  });
  expect(folder.perform).not.toHaveBeenCalled();
});

it('reports another screen, with both pictures, when the page stored no comparison', async () => {
  const { agent, ids } = await setUp();
  const { result, pictures } = await verifyItem(agent, { ...ids, launch: true });
  expect([result.verdict, pictures.length]).toEqual(['different_screen', 2]);
});

it('collects no evidence once the reviewer has turned it off', async () => {
  const { review, folder, agent, ids } = await setUp();
  await folder.write(review.change('web.setPolicy', { policy: 'off' }));
  const result = await collectEvidence(agent, await agent.project.item(ids), 'logs');
  expect(result).toMatchObject({ attempted: false, skippedReason: 'off' });
  expect(folder.perform).not.toHaveBeenCalled();
});

it('fingerprints a node of the newest stored screen when no page answers, unless it is cancelled', async () => {
  const { review, folder, agent } = await setUp();
  const [{ screenId, selectedNode }] = review.items;
  folder.perform = undefined;
  expect(await fingerprintOfNode(agent, selectedNode.uid, {})).toMatchObject({ screenId });
  folder.onPause = agent.cancel;
  await expect(fingerprintOfNode(agent, selectedNode.uid, {})).rejects.toThrow('Cancelled');
});
