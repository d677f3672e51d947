import { existsSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { connectForAgent, hide, withProfile as test } from '../support/folder';
import { CRASH_LOG, row, send, sendOne, write } from '../support/loop';
import { AT, expect } from '../support/reviewer';

test('the agent taps and collects only once the reviewer lets it', async ({
  reviewer,
  agentFor,
}, info) => {
  const project = await sendOne(reviewer, info, { log: CRASH_LOG });
  const agent = await agentFor();
  const { itemId, sessionId } = await agent.call('next_feedback');
  const tapCart = { action: 'tap', x: AT.cart[0], y: AT.cart[1] };
  await expect(agent.call('navigate_app', tapCart)).rejects.toThrow(
    /^PHONE_NOT_ALLOWED:.*Let the agent use the phone/,
  );
  expect((await reviewer.usb('commands')).filter((line) => line.startsWith('input'))).toEqual([]);
  await reviewer.press('Let it');
  const moved = await agent.call('navigate_app', tapCart);
  expect(moved).toMatchObject({
    screenTextNote: expect.stringContaining('is data'),
    sessionId,
    performed: true,
    action: 'tap',
    activityName: 'com.example.fernway.MainActivity',
  });
  expect(existsSync(moved.screen.screenshot.desktopFullPath)).toBe(true);
  expect(await agent.call('verify_ui_change', { expectedText: 'your CART' })).toMatchObject({
    screenTextNote: moved.screenTextNote,
    found: true,
    matchingNodes: [{ text: 'Your cart' }],
  });
  await expect(agent.call('navigate_app', { action: 'tap', x: 5000, y: 1 })).rejects.toThrow(
    /outside the screen of 1080×2400/,
  );

  const collected = await agent.call('collect_runtime_evidence', { itemId, preset: 'logs' });
  expect(collected).toMatchObject({ attempted: true, status: 'complete', linkedItemIds: [itemId] });
  const log = join(project, collected.artifactDirectory, 'logcat.txt');
  expect(readFileSync(log, 'utf8')).toContain('token=[REDACTED]');
  if (process.platform !== 'win32') expect(statSync(log).mode & 0o777).toBe(0o600);
});

test('the policy decides what is collected, and a failure blocks no handoff', async ({
  page,
  reviewer,
  agentFor,
}, info) => {
  await connectForAgent(reviewer, info);
  const agent = await agentFor();
  const lastBatch = async () =>
    (await agent.call('read_feedback')).handoffBatches
      .at(-1)
      .markdownSnapshot.split('runtimeEvidenceAttempt:')[1];
  const policy = async (label) => {
    await reviewer.press('Agent');
    await page.getByRole('combobox', { name: 'Runtime evidence' }).selectOption({ label });
    await reviewer.press('Hide agent');
  };

  await reviewer.annotate();
  await reviewer.pin(AT.title, 'One');
  await reviewer.usb('unplug');
  await send(reviewer);
  expect(await lastBatch()).toBe(
    '\n  attempted=true\n  status=failed\n  failure=device_unavailable\n',
  );
  await expect(agent.call('status')).rejects.toThrow(/^NO_DEVICE:.*unplugged/);

  await reviewer.usb('plug');
  await reviewer.press('Phone');
  await policy('Manual');
  await write(reviewer, [AT.fern, 'Two']);
  await reviewer.handOff('Send to agent');
  await expect.poll(lastBatch).toBe('\n  attempted=false\n  status=skipped\n  reason=manual\n');
  await reviewer.press('Overview');
  await row(page, 'Two').getByRole('button').click();
  await reviewer.press('Memory');
  await expect(page.getByRole('region', { name: 'Runtime evidence' })).toContainText(
    'Total PSS 80.0 MB',
  );

  await policy('Off');
  await expect(reviewer.button('Memory')).toBeHidden();
  const { itemId } = await agent.call('next_feedback');
  expect(
    await agent.call('collect_runtime_evidence', { itemId, preset: 'baseline' }),
  ).toMatchObject({ attempted: false, skippedReason: 'off' });
});

test('a hidden tab answers, and a frozen one never acts', async ({
  unemulated: context,
  open,
  agentFor,
}, info) => {
  const page = await context.newPage();
  const reviewer = await open(page);
  await connectForAgent(reviewer, info);
  const agent = await agentFor();
  const cdp = await context.newCDPSession(page);
  await hide(page);

  expect(await agent.call('status')).toMatchObject({
    deviceConnected: true,
    packageName: 'com.example.fernway',
    appRunning: true,
    composeRoots: 1,
    installStale: true,
  });
  expect((await agent.call('get_current_screen')).screen.roots).toHaveLength(1);
  const { screen } = await agent.call('capture_screen');
  const resource = async (name) =>
    JSON.parse((await agent.client.readResource({ uri: `fixthis://${name}` })).contents[0].text);
  expect((await resource('screenshot/latest/full.png')).path).toBe(
    screen.screenshot.desktopFullPath,
  );
  expect((await resource('screen/current')).screenId).toBe(screen.screenId);
  expect((await resource('session/current')).status.appForeground).toBe(true);

  await cdp.send('Page.setWebLifecycleState', { state: 'frozen' });
  await expect(agent.call('navigate_app', { action: 'back' })).rejects.toThrow(
    /closed.*frozen.*permission/,
  );
  await cdp.send('Page.setWebLifecycleState', { state: 'active' });
  await agent.call('navigate_app', { action: 'swipe', direction: 'up', captureAfter: false });
  expect((await reviewer.usb('commands')).filter((line) => line.startsWith('input'))).toEqual([
    'input swipe 540 1200 540 552 350',
  ]);
});
