// Steps that the tests of a page and an agent on one project share.
import { demoProject, linkFolder } from './folder';
import { AT, expect } from './reviewer';

export const CRASH_LOG = ['E Cart    : java.lang.IllegalStateException: no price, token=hunter2'];

export const banner = (page) => page.getByRole('region', { name: 'Project folder' });
export const row = (page, text) =>
  page.getByRole('article').locator('ul > li').filter({ hasText: text });

export async function write(reviewer, ...pins) {
  await reviewer.annotate();
  for (const [at, comment] of pins) await reviewer.pin(at, comment);
  await reviewer.done();
  await reviewer.previewShows();
}

export async function send(reviewer, count = '1 request') {
  await reviewer.handOff('Send to agent');
  await expect(reviewer.page.getByText(`Sent ${count} to the agent.`)).toBeVisible();
}

/** Links a project, and sends it the request “One”. Returns the project's folder. */
export async function sendOne(reviewer, info, phone) {
  const project = demoProject(info);
  await linkFolder(reviewer, project);
  await reviewer.connect(phone);
  await write(reviewer, [AT.title, 'One']);
  await send(reviewer);
  return project;
}
