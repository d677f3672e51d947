import AxeBuilder from '@axe-core/playwright';
import { existsSync, readdirSync, readFileSync, rmSync, statSync } from 'node:fs';
import { join } from 'node:path';
import {
  demoProject,
  hide,
  letAgentUsePhone,
  linkFolder,
  offerFolder,
  withProfile as test,
} from '../support/folder';
import { AT, expect, shot } from '../support/reviewer';
import { freePort, runCommand } from '../support/shim';

const banner = (page) => page.getByRole('region', { name: 'Project folder' });
const row = (page, text) => page.getByRole('article').locator('ul > li').filter({ hasText: text });

async function write(reviewer, ...pins) {
  await reviewer.annotate();
  for (const [at, comment] of pins) await reviewer.pin(at, comment);
  await reviewer.done();
  await reviewer.previewShows();
}

async function send(reviewer, count = '1 request') {
  await reviewer.handOff('Send to agent');
  await expect(reviewer.page.getByText(`Sent ${count} to the agent.`)).toBeVisible();
}

/** Links a project, and sends it the request “One”. Returns the project's folder. */
async function sendOne(reviewer, info) {
  const project = demoProject(info);
  await linkFolder(reviewer, project);
  await reviewer.connect();
  await write(reviewer, [AT.title, 'One']);
  await send(reviewer);
  return project;
}

test('save, next, question, answer, navigate, collect, resolve', async ({
  page,
  reviewer,
  agentFor,
}, info) => {
  const project = demoProject(info);
  await reviewer.connect({
    log: ['E Cart    : java.lang.IllegalStateException: no price, token=hunter2'],
  });
  await write(reviewer, [AT.title, 'Make the title green']);

  await offerFolder(page, project);
  await reviewer.handOff('Send to agent');
  await shot(page, 'where');
  await reviewer.press('Link project', reviewer.dialog);
  await expect(banner(page)).toContainText(/No agent has connected yet.*fixthis-web\.js init/s);
  await shot(page, 'no-agent');
  expect(readFileSync(join(project, '.fixthis/.gitignore'), 'utf8')).toBe('*\n');

  const agent = await agentFor();
  const raw = await agent.raw('next_feedback');
  const first = JSON.parse(raw.content[0].text);
  expect(Buffer.byteLength(raw.content[0].text)).toBeLessThan(3000);
  expect(first).toMatchObject({
    request: 'Make the title green',
    status: 'in_progress',
    target: { summary: 'text="Fernway"' },
  });
  expect(Object.values(first.properties).flat().join('\n')).toMatch(/^\d+ text-size: .+/m);
  expect(first.sourceCandidates[0]).toMatchObject({
    at: expect.stringContaining('ShopScreen.kt:'),
    code: expect.stringContaining('Text('),
  });
  expect(first.runtimeEvidence[0]).toBe(
    'Top error (1×) Cart: java.lang.IllegalStateException: no price, token=[REDACTED]',
  );
  expect(raw.content[1]).toMatchObject({ type: 'image', mimeType: 'image/png' });
  const { itemId, sessionId } = first;
  const batch = readFileSync(
    join(project, '.fixthis/feedback-sessions', sessionId, 'handoff-1.md'),
    'utf8',
  );
  expect(batch).toContain('\n\nruntimeEvidenceAttempt:\n  attempted=true\n  status=complete\n');

  await reviewer.press('Overview');
  await expect(row(page, 'green')).toContainText('In progress');
  await expect(banner(page)).toHaveText('');
  await agent.call('reply_feedback', { itemId, message: 'Looking at the <b>theme</b>' });
  await agent.call('resolve_feedback', {
    itemId,
    status: 'needs_clarification',
    summary: 'Which green?',
  });
  await expect(row(page, 'green')).toContainText(
    /Agent: Looking at the <b>theme<\/b>\s*Agent asks: Which green\?/,
  );
  await expect(page).toHaveTitle('(1) fixthis-web');
  await shot(page, 'question');
  expect((await new AxeBuilder({ page }).analyze()).violations).toEqual([]);

  const waiting = agent.call('next_feedback', { waitSeconds: 50 });
  await expect(reviewer.button('Agent')).toContainText('waiting');
  await page.getByRole('textbox', { name: 'Answer' }).fill('The brand green');
  await page.keyboard.press('Enter');
  expect((await waiting).thread.map(({ from, text }) => `${from}: ${text}`)).toEqual([
    'agent: Looking at the <b>theme</b>',
    'agent: Which green?',
    'reviewer: The brand green',
  ]);
  await expect(page).toHaveTitle('fixthis-web');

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

  await agent.call('resolve_feedback', { itemId, status: 'resolved', summary: 'It is green.' });
  await expect(page).toHaveTitle('(1) fixthis-web');
  await row(page, 'green').getByRole('button').first().click();
  await shot(page, 'resolved');
  await reviewer.press('Accept');
  await expect(page).toHaveTitle('fixthis-web');
  await reviewer.press('Agent');
  await shot(page, 'agent');
  expect((await new AxeBuilder({ page }).analyze()).violations).toEqual([]);
  const snapshot = () =>
    JSON.parse(
      readFileSync(join(project, '.fixthis/feedback-sessions', sessionId, 'session.json'), 'utf8'),
    );
  await expect.poll(snapshot).toMatchObject({
    projectRoot: project,
    items: [{ status: 'resolved', agentSummary: 'It is green.' }],
  });
});

test('the reviewer takes back, edits, sends again and reopens', async ({
  page,
  reviewer,
  agentFor,
}, info) => {
  await linkFolder(reviewer, demoProject(info));
  await reviewer.connect();
  await write(reviewer, [AT.title, 'Bigger']);
  await send(reviewer);
  const agent = await agentFor();
  const { itemId } = await agent.call('next_feedback');

  await reviewer.press('Overview');
  await expect(row(page, 'Fernway')).toContainText('In progress');
  await row(page, 'Fernway').getByRole('button').click();
  await reviewer.press('Take back');
  await reviewer.press('Take back', reviewer.dialog);
  await reviewer.comment.fill('Much bigger');
  await expect.poll(async () => (await agent.call('list_feedback')).items).toEqual([]);
  await expect(
    agent.call('resolve_feedback', { itemId, status: 'resolved', summary: 'A bit bigger' }),
  ).rejects.toThrow(/^REQUEST_CHANGED:/);
  await expect(row(page, 'Fernway')).toContainText(/Open.*A bit bigger/s);
  await expect(page).toHaveTitle('(1) fixthis-web');
  await shot(page, 'late-outcome');
  await reviewer.press('Mark as read');
  await expect(page).toHaveTitle('fixthis-web');
  await send(reviewer);
  const leaving = await agentFor();
  expect(await leaving.call('next_feedback')).toMatchObject({ itemId, request: 'Much bigger' });
  await expect(row(page, 'Fernway')).toContainText('In progress');
  await expect(row(page, 'Fernway')).not.toContainText('not connected');
  await leaving.client.close();
  await expect(row(page, 'Fernway')).toContainText('not connected');
  await expect(reviewer.button('Agent')).not.toContainText('working');
  await shot(page, 'agent-gone');
  await agent.call('read_feedback');

  await agent.call('resolve_feedback', { itemId, status: 'wont_fix', summary: 'No room' });
  await reviewer.press('Reopen');
  await page.getByRole('textbox', { name: 'What is still wrong' }).fill('Drop the subtitle then');
  await reviewer.press('Send back');
  expect((await agent.call('next_feedback')).thread.at(-1)).toEqual({
    from: 'reviewer',
    kind: 'reopen',
    text: 'Drop the subtitle then',
  });
});

test('a copied prompt’s paths and ids work, and neither it nor an export collects', async ({
  page,
  reviewer,
  agentFor,
}, info) => {
  const project = demoProject(info);
  await linkFolder(reviewer, project);
  await reviewer.connect();
  await reviewer.annotate();
  await reviewer.pin(AT.title, 'Bigger');
  const prompt = await reviewer.copy('Copy Prompt');
  expect(existsSync(join(project, /^screenshot: (.*)/m.exec(prompt)[1]))).toBe(true);
  const ids = {
    sessionId: /^session_id: (.*)/m.exec(prompt)[1],
    itemId: /^ {2}id: (.*)/m.exec(prompt)[1],
  };
  await (await agentFor()).call('resolve_feedback', { ...ids, status: 'resolved' });
  await expect(page).toHaveTitle('(1) fixthis-web');
  await reviewer.exportTo(info.outputPath('a.zip'));
  await reviewer.press('Overview');
  await expect(row(page, 'Bigger')).toContainText('Resolved');
  expect((await reviewer.usb('commands')).filter((line) => /^logcat|meminfo/.test(line))).toEqual(
    [],
  );
});

test('the policy decides what is collected, and a failure blocks no handoff', async ({
  page,
  reviewer,
  agentFor,
}, info) => {
  await linkFolder(reviewer, demoProject(info));
  await letAgentUsePhone(reviewer);
  await reviewer.connect();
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
  await linkFolder(reviewer, demoProject(info));
  await letAgentUsePhone(reviewer);
  await reviewer.connect();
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

test('a deleted folder and a lapsed permission lose nothing', async ({
  page,
  reviewer,
  agentFor,
}, info) => {
  const project = await sendOne(reviewer, info);
  const agent = await agentFor();
  const { itemId } = await agent.call('next_feedback');
  await expect(reviewer.button('Agent')).toContainText('working');

  // The page may be writing into it.
  await expect(() => rmSync(join(project, '.fixthis'), { recursive: true })).toPass();
  await expect(page.getByText('so it was written again')).toBeVisible();
  const [item] = (await agent.call('read_feedback', { itemId })).items;
  expect([item.status, existsSync(item.screenshotCrop.desktopCropPath)]).toEqual([
    'in_progress',
    true,
  ]);

  await page.reload();
  await expect(banner(page)).toContainText('needs your permission for “project” again');
  await shot(page, 'lapsed');
  await agent.call('resolve_feedback', { itemId, status: 'resolved' });
  await write(reviewer, [AT.fern, 'Two']);
  // Dropping the folder grants it, as the browser's prompt would.
  await offerFolder(page, project);
  await expect(banner(page)).toHaveText('');
  await expect
    .poll(async () =>
      (await agent.call('list_feedback', { includeAll: true })).items.map(({ comment }) => comment),
    )
    .toEqual(['One', 'Two']);
  await expect(page).toHaveTitle('(1) fixthis-web');
});

test('a question still arrives after linking again, and in a session that is not on show', async ({
  page,
  reviewer,
  agentFor,
}, info) => {
  const project = await sendOne(reviewer, info);
  await reviewer.press('Project project');
  await reviewer.press('Unlink');
  await linkFolder(reviewer, project);
  await reviewer.press('History');
  await reviewer.press('New session');

  const agent = await agentFor();
  const { itemId } = await agent.call('next_feedback');
  await agent.call('resolve_feedback', { itemId, status: 'needs_clarification', summary: 'Why?' });
  await expect(page).toHaveTitle('(1) fixthis-web');
  await reviewer.press('History');
  await expect(reviewer.dialog.getByRole('listitem')).toContainText('1 for you');
});

test('another browser reads until it takes over', async ({
  page,
  reviewer,
  launch,
  open,
  agentFor,
}, info) => {
  const project = await sendOne(reviewer, info);

  const other = await open(await (await launch('other')).newPage());
  await linkFolder(other, project);
  await other.press('History');
  await shot(other.page, 'history');
  await other.dialog.getByRole('button', { name: /com\.example\.fernway/ }).click();
  await expect(banner(other.page)).toContainText('You are reading this session');
  await write(reviewer, [AT.fern, 'Two']);
  await expect(row(other.page, 'Two')).toBeVisible();
  await expect(other.button('Add pins')).toHaveCount(0);
  await shot(other.page, 'reading');

  await other.press('Take over');
  await expect(other.button('Take over')).toBeHidden();
  await send(other);
  await expect(banner(page)).toContainText('You are reading this session');
  expect((await (await agentFor()).call('list_feedback')).items).toHaveLength(2);
});

test('an agent’s console address leads to its session', async ({ page, open, agentFor }, info) => {
  const project = demoProject(info);
  const agent = await agentFor(undefined, ['--port', String(await freePort())]);
  const { consoleUrl, sessionId, packageName, resumed } = await agent.call('open_feedback_console');
  expect([packageName, resumed]).toEqual(['com.example.fernway', false]);
  const reviewer = await open(page, consoleUrl);
  await shot(page, 'invited');
  await linkFolder(reviewer, project, 'Link its folder');
  await expect(page.getByRole('textbox', { name: 'Session name' })).toHaveValue(packageName);
  await expect(banner(page)).toHaveText('');
  await reviewer.choose('Open capture', 'public/icon-192.png');
  await reviewer.pin([90, 90], 'Rounder');
  await send(reviewer);
  expect(await agent.call('next_feedback')).toMatchObject({ sessionId, request: 'Rounder' });
});

test('outcomes come back in a bundle while the reviewer keeps working', async ({
  page,
  reviewer,
  agentFor,
}, info) => {
  await reviewer.connect();
  await write(reviewer, [AT.title, 'One'], [AT.fern, 'Two']);
  const agent = await agentFor();
  const bundle = await reviewer.exportTo(info.outputPath('out.zip'));
  expect(await agent.call('import_bundle', { path: bundle })).toMatchObject({
    outcome: 'added',
    itemsCount: 2,
  });
  expect((await agent.call('import_bundle', { path: bundle })).outcome).toBe('unchanged');
  await write(reviewer, [AT.cart, 'Three']);
  for (const status of ['resolved', 'needs_clarification']) {
    const { itemId } = await agent.call('next_feedback');
    await agent.call('resolve_feedback', { itemId, status, summary: `Said ${status}` });
  }

  const back = runCommand(['export'], { cwd: agent.projectDir }).stdout.trim();
  for (const summary of ['1 outcome, 1 question and 2 messages arrived', 'has all of these']) {
    await reviewer.choose('Import bundle', back);
    await expect(page.getByText(summary)).toBeVisible();
  }
  await expect(page.getByRole('list', { name: 'Thread' })).toHaveText([
    'Agent resolved it: Said resolved',
    'Agent asks: Said needs_clarification',
  ]);
  await expect(row(page, 'Three')).toContainText('Open');

  await page.getByRole('textbox', { name: 'Answer' }).fill('Yes');
  await reviewer.press('Send answer');
  const again = await agent.call('import_bundle', {
    path: await reviewer.exportTo(info.outputPath('again.zip')),
  });
  expect(again).toMatchObject({
    outcome: 'fast-forwarded',
    items: [{ comment: 'Two', status: 'ready' }, { comment: 'Three' }],
  });
  expect(
    readdirSync(join(agent.projectDir, '.fixthis/runtime-evidence', again.sessionId)).length,
  ).toBeGreaterThan(0);
});
