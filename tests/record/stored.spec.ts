// Writes the fixtures of the current format version. tests/browser/stored.spec.ts opens them all.
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { packBundle, unpackBundle } from '../../src/core/files/bundle';
import { FORMAT_VERSION } from '../../src/core/schema/version';
import { dumpDatabase } from '../support/database';
import { png, Review } from '../support/fixtures';
import { connectForAgent, withProfile as test } from '../support/folder';
import { AT, expect } from '../support/reviewer';

/** The bundle as it comes back from a colleague who reworded its second request. */
async function reworded(path) {
  const [contents] = (await unpackBundle(readFileSync(path))).sessions;
  const review = Object.assign(new Review(), {
    session: contents.session,
    events: contents.events,
  });
  review.now = contents.session.updatedAtEpochMillis;
  review.change('web.editItem', { itemId: review.items[1].itemId, comment: 'More space here' });
  const changed = { ...contents, session: review.session, events: review.events };
  writeFileSync(path, await packBundle(changed, new Map(), 'colleague'));
  return path;
}

test('records a review that uses what the format can hold', async ({
  page,
  reviewer,
  agentFor,
}, info) => {
  const rows = page.getByRole('article').locator('ul > li:not(li li)');
  await connectForAgent(reviewer, info);
  await reviewer.annotate();
  await reviewer.pin(AT.title, 'Make the title green');
  await reviewer.want('Text colour', '#2F6B4A');
  await reviewer.press('Pick a colour');
  await reviewer.click([100, 430]);
  await reviewer.pin(AT.monstera, 'Room');
  await reviewer.shiftClick(AT.fern);
  await reviewer.want('Gap', '16');
  await reviewer.press('Draw an arrow');
  await reviewer.drag(AT.addMonstera, AT.cart);
  await reviewer.press('Move or resize');
  await reviewer.drag(AT.monstera, [450, 636]);
  await reviewer.comment.focus();
  await reviewer.pastePicture(png(40, 20));
  await expect(reviewer.button('View mock.png')).toBeVisible();
  await reviewer.press('Cover a region');
  await reviewer.drag([200, 1500], [700, 1580]);
  await reviewer.press('Cover', reviewer.dialog);
  await reviewer.handOff('Send to agent');
  await expect(page.getByText('Sent 2 requests')).toBeVisible();

  const sent = await reviewer.exportTo(info.outputPath('sent.zip'));
  await reviewer.press('Overview');
  await rows.last().getByRole('button').first().click();
  await reviewer.comment.fill('More room here');
  await reviewer.comment.press('Escape');
  await reviewer.choose('Import bundle', await reworded(sent));
  await expect(page.getByRole('group', { name: 'Wordings' })).toBeVisible();
  await reviewer.handOff('Send to agent');
  await reviewer.press('Go on with these');
  await expect(page.getByText('Sent 1 request')).toBeVisible();

  const agent = await agentFor();
  const { itemId } = await agent.call('next_feedback');
  await agent.call('next_feedback');
  await agent.call('resolve_feedback', {
    itemId,
    status: 'needs_clarification',
    summary: 'Which green?',
  });
  await page.getByRole('textbox', { name: 'Answer' }).fill('The brand green');
  await reviewer.press('Send answer');
  expect((await agent.call('next_feedback', { waitSeconds: 10 })).itemId).toBe(itemId);
  await agent.call('capture_runtime_evidence', {
    itemId,
    type: 'trace_artifact',
    summary: 'A trace',
  });
  await agent.call('release_phone');
  await reviewer.usb('set', { build: 2 });
  await agent.call('verify_feedback', { itemId });
  await agent.call('resolve_feedback', { itemId, status: 'resolved', summary: 'It is green' });
  await reviewer.press('Accept', rows.first());
  await expect(rows.first()).toContainText('Accepted');

  const folder = `tests/stored/${FORMAT_VERSION}`;
  mkdirSync(folder, { recursive: true });
  await reviewer.exportTo(`${folder}/review.fixthis.zip`);
  await reviewer.press('Phone');
  await reviewer.annotate();
  await reviewer.pin(AT.cart, 'An unfinished thought');
  await reviewer.shiftClick(AT.account);
  await reviewer.press('Note on the whole screen');
  await reviewer.comment.fill('Calmer');
  await reviewer.saved();
  const { version, stores } = await dumpDatabase(page);
  // A folder handle cannot be written as JSON, and the key is this profile's own.
  const isLocal = ([key]) => ['project', 'sharing', 'adbKey', 'lastSerial'].includes(key);
  stores.settings = stores.settings.filter((row) => !isLocal(row));
  writeFileSync(`${folder}/database.json`, JSON.stringify({ version, stores }));
});
