import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { Session } from '../../src/core/schema/session';
import { linkProject } from '../../src/core/source/index/link';
import { readProject } from '../../src/core/source/index/read-project';
import { Locator } from '../../src/core/source/locator';
import { sourceTree } from '../../src/shim/disk/source-tree';
import { treeOf } from '../support/projects';

const corpus = join(process.env.CORPUS, 'upstream-sessions');
const sessions = join(corpus, 'plain/dot-fixthis/feedback-sessions');
const { screens, items } = readdirSync(sessions)
  .filter((name) => name !== 'index.json')
  .map((name) =>
    Session.parse(JSON.parse(readFileSync(join(sessions, name, 'session.json'), 'utf8'))),
  )
  .find((session) => session.items.length > 0);

const index = readFileSync(join(corpus, 'source-index/fixthis-source-index.json'));

it.each([
  ['its source index alone', treeOf({ 'fixthis-source-index.json': index })],
  ['its source', sourceTree(join(corpus, 'source-index/project'))],
])('locates the elements of upstream’s own trees from %s', async (_, tree) => {
  const project = linkProject(await readProject(tree));
  const linesOf = (comment) => {
    const { selectedNode: node, screenId } = items.find((item) => item.comment.includes(comment));
    const locator = new Locator(
      project,
      screens.find((screen) => screen.screenId === screenId),
    );
    return locator
      .rank({ node, bounds: node.boundsInWindow })
      .map(({ candidate }) => candidate.line);
  };
  expect(linesOf('Hello again')[0]).toBe(50);
  expect(linesOf('show-password')[0]).toBe(62);
  expect(linesOf('padding around')[0]).toBe(42);
  expect(linesOf('button green').slice(0, 2)).toContain(36);
});
