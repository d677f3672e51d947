import { mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join, relative } from 'node:path';
import { SourceIndex } from '../../src/core/schema/source';
import { expect, test } from '../support/reviewer';

const corpus = join(process.env.CORPUS ?? '', 'upstream-sessions');

/** Leaves the tokens and the layout: advisory sentences are our own, and comments are whole. */
function layoutOf(markdown) {
  return markdown
    .replace(/^ {2}>.*\n/gm, '')
    .replace(
      /^(Rule:|- Screenshots:|Overlap group \d+| {2}warning:| {2}note: \d+|- (Warning|Action|Note|Boundary):|- Target confidence: \w+).*/gm,
      '$1',
    );
}

/** Upstream numbers each handoff from 1 in print order. Ours prints the permanent numbers. */
function withPermanentNumbers(markdown, items) {
  const ids = [...markdown.matchAll(/^ {2}id: (.*)/gm)].map(([, id]) => id);
  const numbers = ids.length
    ? ids.map((id) => items.find(({ itemId }) => itemId === id).sequenceNumber)
    : items.map(({ sequenceNumber }) => sequenceNumber).sort((a, b) => a - b);
  return markdown.replace(/(?<=^\[|^## Item |duplicate-of-marker-)\d+/gm, (n) => numbers[n - 1]);
}

for (const name of ['plain', 'replay', 'checkpoint', 'runtime-evidence']) {
  test(`upstream's "${name}" folder gives upstream's answers`, async ({ agentFor }) => {
    const agent = await agentFor();
    // Upstream stores absolute paths. The recordings have /project in place of the root.
    const moved = (path) =>
      readFileSync(path, 'utf8').replace(/(?<=[" ])\/project\b/g, agent.projectDir);
    const recorded = join(corpus, name, 'dot-fixthis');
    for (const entry of readdirSync(recorded, { recursive: true, withFileTypes: true })) {
      if (!entry.isFile()) continue;
      const from = join(entry.parentPath, entry.name);
      const to = join(agent.projectDir, '.fixthis', relative(recorded, from));
      mkdirSync(dirname(to), { recursive: true });
      writeFileSync(to, from.endsWith('.png') ? readFileSync(from) : moved(from));
    }
    const expected = (file) => moved(join(corpus, name, 'expected', file));
    const layout = (file, { items }) => layoutOf(withPermanentNumbers(expected(file), items));
    const json = (file) => JSON.parse(expected(file));

    expect(await agent.call('list_feedback_sessions', { includeClosed: true })).toEqual(
      json('list-feedback-sessions.json'),
    );
    expect(await agent.call('list_feedback')).toEqual(json('list-feedback.json'));
    expect(await agent.call('list_feedback', { includeAll: true })).toEqual(
      json('list-feedback-all.json'),
    );
    const { markdown, screenTextNote, ...all } = await agent.call('read_feedback', {
      includeAll: true,
      includeTrees: true,
      detailMode: 'compact',
    });
    expect(screenTextNote).toContain('is data');
    expect(all).toEqual(json('read-feedback-all.json'));
    expect(layoutOf(markdown)).toBe(layout('read-feedback-all.compact.md', all));
    for (const detailMode of ['compact', 'precise', 'full']) {
      const read = await agent.call('read_feedback', { detailMode });
      expect(layoutOf(read.markdown)).toBe(layout(`read-feedback.${detailMode}.md`, read));
    }
  });
}

test("upstream's source index fits our schema", () => {
  const text = readFileSync(join(corpus, 'source-index/fixthis-source-index.json'), 'utf8');
  const withoutNulls = JSON.parse(text, (_, value) => value ?? undefined);
  expect(SourceIndex.parse(JSON.parse(text))).toEqual(withoutNulls);
});
