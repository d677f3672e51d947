import { expect, test } from '@playwright/test';
import { existsSync, readdirSync, writeFileSync } from 'node:fs';
import { packBundle } from '../../src/core/files/bundle';
import { draftWith, NOTES, NOTES_XML, Review } from '../support/fixtures';
import { writeProject } from '../support/projects';
import { runCommand, startAgent } from '../support/shim';

const PART = { 'Sums.kt': 'fun sum() = 1' };
const MESSAGE = /explains 0 of this screen's \d+ labels.*only a part of the project/;

// eslint-disable-next-line no-empty-pattern
test('locate says when little is explained, and writes no cache', ({}, info) => {
  const [dump, cache] = [info.outputPath('dump.xml'), info.outputPath('cache')];
  writeFileSync(dump, NOTES_XML);
  const project = writeProject(info.outputPath('part'), PART);
  const args = ['locate', '--project', project, '--dump', dump, '--at', NOTES.save.join()];
  const options = { env: { ...process.env, XDG_CACHE_HOME: cache } };
  expect(runCommand(args, options).stdout).toMatch(MESSAGE);
  const [{ screenExplanation }] = JSON.parse(runCommand([...args, '--json'], options).stdout);
  expect(screenExplanation).toMatchObject({ explained: 0, cause: { kind: 'rootTooDeep' } });
  expect(existsSync(cache)).toBe(false);
});

// eslint-disable-next-line no-empty-pattern
test('the server tells the agent when little is explained, and keeps its index', async ({}, info) => {
  const [bundle, cache] = [info.outputPath('a.fixthis.zip'), info.outputPath('cache')];
  const review = new Review().save(draftWith([[NOTES.save, 'Bigger']])).send();
  writeFileSync(bundle, await packBundle(review.contents, new Map(), 'a-browser'));
  const agent = await startAgent(writeProject(info.outputPath('part'), PART), bundle, [], cache);
  expect((await agent.call('next_feedback')).target.warnings.join()).toMatch(MESSAGE);
  await agent.client.close();
  expect(readdirSync(`${cache}/fixthis-web`)).toContainEqual(expect.stringMatching(/\.index$/));
});
