import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { accessibilityFaults } from '../support/axe';
import { demoProject, linkFolder, offerFolder, withProfile as test } from '../support/folder';
import { banner, CRASH_LOG, row, send, sendOne, write } from '../support/loop';
import { AT, expect, shot } from '../support/reviewer';
import { runCommand } from '../support/shim';

test('a sent request reaches the agent with its source, picture and evidence', async ({
  page,
  reviewer,
  agentFor,
}, info) => {
  const project = demoProject(info);
  await reviewer.connect({ log: CRASH_LOG });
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
  const batch = readFileSync(
    join(project, '.fixthis/feedback-sessions', first.sessionId, 'handoff-1.md'),
    'utf8',
  );
  expect(batch).toContain('\n\nruntimeEvidenceAttempt:\n  attempted=true\n  status=complete\n');

  await reviewer.press('Overview');
  await expect(row(page, 'green')).toContainText('In progress');
  await expect(banner(page)).toHaveText('');
});

test('a question is answered, and the outcome accepted', async ({
  page,
  reviewer,
  agentFor,
}, info) => {
  const project = await sendOne(reviewer, info);
  const agent = await agentFor();
  const { itemId, sessionId } = await agent.call('next_feedback');
  await reviewer.press('Overview');
  await agent.call('reply_feedback', { itemId, message: 'Looking at the <b>theme</b>' });
  await agent.call('resolve_feedback', {
    itemId,
    status: 'needs_clarification',
    summary: 'Which green?',
  });
  await expect(row(page, 'One')).toContainText(
    /Agent: Looking at the <b>theme<\/b>\s*Agent asks: Which green\?/,
  );
  await expect(page).toHaveTitle('(1) fixthis-web');
  await shot(page, 'question');
  expect(await accessibilityFaults(page)).toEqual([]);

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

  await agent.call('resolve_feedback', { itemId, status: 'resolved', summary: 'It is green.' });
  await expect(page).toHaveTitle('(1) fixthis-web');
  await row(page, 'One').getByRole('button').first().click();
  await shot(page, 'resolved');
  await reviewer.press('Accept');
  await expect(page).toHaveTitle('fixthis-web');
  await reviewer.press('Agent');
  await shot(page, 'agent');
  expect(await accessibilityFaults(page)).toEqual([]);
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
