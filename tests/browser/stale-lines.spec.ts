import { mkdirSync, readFileSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { demoProject, linkFolder, withProfile as test } from '../support/folder';
import { AT, expect, shot } from '../support/reviewer';

test('the demo’s lines follow a linked copy of its source, and a lost one is marked', async ({
  page,
  reviewer,
}, info) => {
  const project = demoProject(info);
  const ui = join(project, 'app/src/main/java/com/example/fernway/ui');
  await linkFolder(reviewer, project);
  await reviewer.press('Try the demo phone');
  await reviewer.previewShows();
  await reviewer.annotate();
  await reviewer.pin(AT.title, 'Bigger');
  await reviewer.handOff('Send to agent');
  await expect(page.getByText('Sent 1 request')).toBeVisible();
  await reviewer.press('Overview');
  const location = page.getByRole('article').locator('code').first();
  const [name, line] = (await location.textContent()).split(':');
  const comeBack = () => page.evaluate(() => dispatchEvent(new Event('focus')));
  const shows = (text) =>
    expect(async () => {
      await comeBack();
      await expect(location.locator('..')).toHaveText(text, { timeout: 1000 });
    }).toPass();

  writeFileSync(join(ui, name), `\n\n${readFileSync(join(ui, name))}`);
  renameSync(join(ui, name), join(ui, 'Renamed.kt'));
  await shows(`Renamed.kt:${Number(line) + 2}`);

  rmSync(join(ui, 'Renamed.kt'));
  await shows(/Renamed.kt:\d+\s+changed since/);
  await shot(page, 'stale-line');
  expect(await reviewer.copy('Copy Prompt')).toMatch(
    /Renamed.kt:\d+ +conf=low.*stale: file not found/,
  );
});

test('a project of another app is warned of, and gets nothing unasked', async ({
  page,
  reviewer,
}, info) => {
  const project = info.outputPath('mail');
  mkdirSync(join(project, 'app/src/main/java'), { recursive: true });
  writeFileSync(
    join(project, 'app/build.gradle'),
    'android { defaultConfig { applicationId "org.post.mail" } }',
  );
  writeFileSync(
    join(project, 'app/src/main/java/Inbox.kt'),
    '@Composable fun Inbox() { Text("Inbox") }',
  );
  await linkFolder(reviewer, project);
  await reviewer.connect();
  await expect(page.getByText('does not seem to build com.example.fernway').first()).toBeVisible();
  await reviewer.annotate();
  await reviewer.pin(AT.title, 'Bigger');
  await reviewer.handOff('Send to agent');
  await expect(reviewer.dialog).toContainText('Is this the right project?');
  await shot(page, 'wrong-project');
});
