import { expect, it } from 'vitest';
import { NOTES } from '../../../tests/support/fixtures';
import { openPage, pauseAt } from '../../../tests/support/page';
import { Verifying } from './verifying.svelte';

async function reviewed() {
  const page = await openPage();
  const { items } = await page.review([NOTES.save, 'Bigger']);
  return { page, verifying: new Verifying(page, page.router), itemIds: [items[0].itemId] };
}

it('drops a comparison under way when another is started', async () => {
  const { page, verifying, itemIds } = await reviewed();
  const tree = pauseAt(page.device, 'readTree');
  const first = verifying.start();
  await tree.reached;
  await verifying.start();
  const stored = page.sessions.current;
  tree.resume();
  await first;
  expect([verifying.step, page.sessions.current]).toEqual([{ is: 'compared', itemIds }, stored]);
});

it('goes back to waiting when the capture fails', async () => {
  const { page, verifying } = await reviewed();
  const tree = pauseAt(page.device, 'readTree');
  const started = verifying.start();
  await tree.reached;
  tree.fail(new Error('Unplugged'));
  await expect(started).rejects.toThrow('Unplugged');
  expect(verifying.step.is).toBe('waiting');
});

it('takes back a phone that an agent has borrowed', async () => {
  const { page, verifying } = await reviewed();
  await page.phone.lend();
  await verifying.start();
  expect([verifying.step.is, page.phone.lent]).toEqual(['compared', false]);
});
