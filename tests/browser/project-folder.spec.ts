import { existsSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { demoProject, linkFolder, offerFolder, withProfile as test } from '../support/folder';
import { banner, row, send, sendOne, write } from '../support/loop';
import { AT, expect, shot } from '../support/reviewer';
import { freePort } from '../support/shim';

test('a deleted folder and a lapsed permission lose nothing @long', async ({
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

test('another browser reads until it takes over @long', async ({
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
