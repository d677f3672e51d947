import { existsSync } from 'node:fs';
import { AT, expect, test } from '../support/reviewer';
import { serve } from '../support/shim';
import { STAND_IN_DIST } from '../support/stand-in-build';

const REQUEST = 'Make this green.\n여백도 줄여 주세요 <b>now</b>';

/** An agent takes the bundle's one request through to "resolved", which outlasts its server. */
async function resolveAsAgent(agentFor, bundle) {
  const agent = await agentFor(bundle);
  const { items, packageName } = await agent.call('list_feedback');
  expect(packageName).toBe('com.example.fernway');
  expect(items).toMatchObject([{ comment: REQUEST, status: 'ready', delivery: 'sent' }]);
  const { itemId } = items[0];

  const read = await agent.call('read_feedback', { itemId });
  const [item] = read.items;
  expect(item.selectedNode).toMatchObject({ role: 'Button', text: ['Check out'] });
  expect(item.targetEvidence.identityHint.composableNameHint).toBe('PrimaryButton');
  expect(read.screens).toMatchObject([
    { densityDpi: 480, activityName: 'com.example.fernway.MainActivity' },
  ]);
  expect(existsSync(read.screens[0].screenshot.desktopFullPath)).toBe(true);
  expect(existsSync(item.screenshotCrop.desktopCropPath)).toBe(true);
  for (const line of REQUEST.split('\n')) expect(read.markdown).toContain(line);

  expect((await agent.call('claim_feedback', { itemId })).status).toBe('in_progress');
  await agent.call('resolve_feedback', { itemId, status: 'resolved', summary: 'It is green.' });
  await agent.client.close();

  const restarted = await agentFor(bundle);
  expect((await restarted.call('list_feedback')).items).toEqual([]);
  expect((await restarted.call('read_feedback', { itemId })).items).toMatchObject([
    { status: 'resolved', agentSummary: 'It is green.' },
  ]);
  return item;
}

async function pinCheckOut(reviewer) {
  await reviewer.tap(AT.cart);
  await reviewer.annotate();
  await reviewer.pin(AT.checkOut, REQUEST);
}

test('a request goes from a phone on USB to an agent', async ({ reviewer, agentFor }, info) => {
  await reviewer.usb('set', { asksForKey: true });
  await reviewer.press('Connect phone');
  await expect(reviewer.card).toContainText('Allow USB debugging?');
  await reviewer.usb('allow');
  await reviewer.previewShows();
  await pinCheckOut(reviewer);
  await reviewer.done();
  await reviewer.previewShows();

  const item = await resolveAsAgent(agentFor, await reviewer.exportTo(info.outputPath('a.zip')));
  expect(item.targetReliability).toMatchObject({ confidence: 'MEDIUM', warnings: [] });
});

test.describe('with its service worker', () => {
  test.use({ serviceWorkers: 'allow' });

  test('the same works offline after one visit', async ({ page, open, agentFor }, info) => {
    const server = await serve(STAND_IN_DIST);
    const reviewer = await open(page, server.url);
    await page.waitForFunction(() => navigator.serviceWorker.controller);
    await server.stop();
    await page.context().setOffline(true);

    // What loads on demand is there too, even before a reload.
    await reviewer.press('Try the demo phone');
    await reviewer.previewShows();
    await reviewer.press('Release phone');
    await page.reload();
    await reviewer.connect();
    await pinCheckOut(reviewer);
    await resolveAsAgent(agentFor, await reviewer.exportTo(info.outputPath('a.zip')));
  });
});

test('a reload and an unplug in the middle lose nothing', async ({
  page,
  reviewer,
  agentFor,
}, info) => {
  await reviewer.connect();
  await pinCheckOut(reviewer);
  await reviewer.usb('set', { asksForKey: true });
  await reviewer.saved();

  await page.reload();
  // The phone is back without a chooser or a prompt, because the key was stored.
  await expect(reviewer.button('Recapture')).toBeEnabled();
  await reviewer.press('Recover');
  await reviewer.usb('unplug');
  await expect(reviewer.pins).toContainText('The phone was unplugged');
  await reviewer.done();

  await reviewer.press('Phone');
  await expect(reviewer.card).toHaveAttribute('data-state', 'RECONNECT');
  await reviewer.usb('plug');
  await reviewer.previewShows();
  const item = await resolveAsAgent(agentFor, await reviewer.exportTo(info.outputPath('a.zip')));
  expect(item.targetReliability.warnings).toEqual(['SCREEN_FINGERPRINT_UNAVAILABLE']);
});
