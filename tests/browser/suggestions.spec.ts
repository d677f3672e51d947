import { accessibilityFaults } from '../support/axe';
import { connectForAgent, withProfile as test } from '../support/folder';
import { AT, expect, shot } from '../support/reviewer';

test('a suggestion becomes a request or is dismissed, and Verify measures it again', async ({
  page,
  reviewer,
  agentFor,
}, info) => {
  await connectForAgent(reviewer, info);
  await reviewer.tap(AT.monstera);
  await reviewer.annotate();
  const list = page.getByRole('region', { name: 'Suggestions' });
  const entry = (text) => list.getByRole('listitem').filter({ hasText: text });
  await expect(list).toBeHidden();
  await page.getByText('Suggestions:').click();
  await expect(list.getByRole('listitem')).toHaveText([
    /Low text contrast 1.7:1, #B9C0B6 on #F7F5EE\s+Text “Arrives in 2 to 3 days”/,
    /Small touch target 24 × 24 dp/,
    /No label/,
  ]);
  await reviewer.press('Make a request', entry('Low text contrast'));
  await reviewer.press('Dismiss', entry('No label'));
  await expect(list).toContainText(/2 suggestions.*Requested.*Bring back 1 dismissed/s);
  await entry('Small touch target').hover();
  await shot(page, 'suggestions');
  expect(await accessibilityFaults(page)).toEqual([]);
  await reviewer.handOff('Send to agent');

  const agent = await agentFor();
  const { itemId, request } = await agent.call('next_feedback');
  expect(request).toContain('Raise it to at least 4.5:1');
  const [{ text }] = (await agent.raw('look', { suggestions: true })).content;
  const [, ref] = /Small touch target: 24 × 24 dp \((\w+)\)/.exec(text);
  expect(text).toContain(`${ref} Button 960,156,1032,228`);
  expect(text).not.toContain('No label');

  const verified = async () => (await agent.call('verify_feedback', { itemId })).suggestions;
  expect(await verified()).toEqual([expect.stringMatching(/^Low text contrast remains: 1.7:1/)]);
  await reviewer.usb('set', { build: 2 });
  expect(await verified()).toEqual([expect.stringMatching(/^Low text contrast is gone: 4.5:1/)]);
});
