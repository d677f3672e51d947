import { accessibilityFaults } from '../support/axe';
import { connectForAgent, withProfile as test } from '../support/folder';
import { AT, expect, shot } from '../support/reviewer';

const BACK = [84, 192];
const CARE_GUIDE = [250, 1900];
const CREATE_ACCOUNT = [540, 1460];
const SCREENS = ['Care guide', 'Your cart', 'New account'];

const lastStep = (page) => page.getByRole('region', { name: 'Recording' });
const banner = (page) => page.getByRole('region', { name: 'Replay' });
const taps = async (reviewer) => (await reviewer.usb('hits')).map(({ label }) => label);

/** Taps in the preview once the recorder has the screen's elements. */
async function walk(reviewer, ...points) {
  for (const at of points) {
    await expect(lastStep(reviewer.page)).toHaveAttribute('aria-busy', 'false');
    await reviewer.tap(at);
  }
}

/** One walk through the app, with a request on each of three screens. Then the second build. */
async function review(reviewer, info) {
  await connectForAgent(reviewer, info);
  await reviewer.press('Launch');
  for (const [way, at] of [
    [
      [AT.monstera, CARE_GUIDE],
      [300, 200],
    ],
    [[BACK, BACK, AT.cart], AT.checkOut],
    [
      [BACK, AT.account, CREATE_ACCOUNT],
      [540, 1310],
    ],
  ]) {
    await walk(reviewer, ...way);
    await reviewer.annotate();
    await reviewer.pin(at, 'Reword this');
    await reviewer.done();
    await reviewer.previewShows();
  }
  await reviewer.handOff('Send to agent');
  await expect(reviewer.page.getByText('Sent 3 requests to the agent.')).toBeVisible();
  await reviewer.usb('install', 2);
}

test('an agent alone verifies each screen from a cold start, and stops on the broken route @long', async ({
  reviewer,
  agentFor,
}, info) => {
  await review(reviewer, info);
  const agent = await agentFor(undefined, ['--lean']);
  const outcomes = [];
  for (const name of SCREENS) {
    const { itemId, screen } = await agent.call('next_feedback');
    expect(screen.name).toBe(name);
    await reviewer.usb('install', 2);
    const { content } = await agent.raw('verify_feedback', { itemId });
    outcomes.push({
      steps: screen.steps.slice(1),
      reply: content[0].text,
      tapped: await taps(reviewer),
    });
    await agent.call('resolve_feedback', { itemId, status: 'resolved', summary: 'Done' });
  }
  expect(outcomes).toEqual([
    {
      steps: ['Tap “Monstera”', 'Tap “Care guide”'],
      reply: expect.stringContaining('Stopped at step 2 of 2, tap “Care guide”'),
      tapped: ['Monstera'],
    },
    { steps: ['Tap “Cart”'], reply: expect.stringContaining('Go to checkout'), tapped: ['Cart'] },
    {
      steps: ['Tap “Account”', 'Tap “Create account”'],
      reply: expect.stringContaining('"verdict":"found"'),
      tapped: ['Account', 'Create an account'],
    },
  ]);
});

test('"Verify all" ends in one list that is worked from the keyboard @long', async ({
  page,
  reviewer,
  agentFor,
}, info) => {
  await review(reviewer, info);
  const agent = await agentFor();
  for (let left = SCREENS.length; left > 0; left--) {
    const { itemId } = await agent.call('next_feedback');
    await agent.call('resolve_feedback', { itemId, status: 'resolved', summary: 'Reworded it' });
  }
  await page.getByRole('button', { name: 'Overview' }).click();
  await expect(reviewer.button('Verify all')).toHaveAccessibleDescription(
    /3 resolved.*restarts the app.*taps/,
  );
  await page.getByText('2 steps to this screen').first().click();
  await expect(page.getByRole('list', { name: 'Steps' })).toContainText('Tap “Care guide”');
  await shot(page, 'verify-all-offer');
  expect(await accessibilityFaults(page)).toEqual([]);
  expect(await reviewer.copy('Copy as Maestro flow')).toContain('- tapOn: { text: "Care guide" }');

  await reviewer.press('Verify all');
  await expect(banner(page)).toContainText('screen 1 of 3');
  await shot(page, 'verify-all-progress');
  const result = page.getByRole('region', { name: 'Verification' });
  await expect(result).toContainText('2 requests, before and after', { timeout: 40_000 });
  await expect(result).toContainText(/“Care guide” was not reached\. Stopped at step 2 of 2/);
  expect(await taps(reviewer)).toEqual(['Monstera', 'Cart', 'Account', 'Create an account']);
  await shot(page, 'verify-all-result');
  expect(await accessibilityFaults(page)).toEqual([]);

  await page.keyboard.press('a');
  await expect(result.getByRole('button', { expanded: true })).toContainText('Join Fernway');
  await page.keyboard.press('r');
  await page.keyboard.type('Still the same');
  await page.keyboard.press('Enter');
  await expect(result.getByText('Accepted')).toBeVisible();
  expect((await agent.call('next_feedback')).thread.at(-1).text).toBe('Still the same');
});

test('"Go there" still works after a reload, on the demo phone', async ({ page, reviewer }) => {
  await reviewer.press('Try the demo phone');
  await reviewer.previewShows();
  await walk(reviewer, AT.cart);
  await shot(page, 'recording');
  await reviewer.annotate();
  await reviewer.pin(AT.checkOut, 'Greener');
  await page.getByText('1 step to this screen').click();
  await shot(page, 'draft-steps');
  await reviewer.saved();
  await page.reload();
  await reviewer.press('Recover');
  await reviewer.done();
  await page.getByRole('button', { name: 'Overview' }).click();
  await reviewer.press('Go there');
  await expect(page.getByText('The phone shows “Your cart”.')).toBeVisible({ timeout: 20_000 });
});
