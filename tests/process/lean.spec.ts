import { writeFileSync } from 'node:fs';
import { packBundle } from '../../src/core/files/bundle';
import { screenPicture } from '../../src/core/session/layout';
import { draftWith, NOTES, png, Review, screenFrom, SIZE } from '../support/fixtures';
import { expect, test } from '../support/reviewer';
import { freePort } from '../support/shim';

const LEAN = ['--lean'];
const THUMBNAIL = png(3, 3).toString('base64');
const ROUTE = {
  start: 'launch',
  steps: [{ stepId: 's1', action: 'back', size: SIZE, picture: { thumbnail: THUMBNAIL } }],
};

const textOf = ({ content }) => content.map(({ text = '' }) => text).join('');

/** A bundle with these requests, on one screen that has a route. */
async function bundleOf(info, comments) {
  const screen = { ...screenFrom(), route: ROUTE };
  const review = new Review()
    .save(
      draftWith(
        comments.map((each) => [NOTES.save, each]),
        screen,
      ),
    )
    .send();
  const { contents } = review;
  contents.artifacts.set(screenPicture(screen.screenId), new Blob([png()]));
  const path = info.outputPath('a.zip');
  writeFileSync(path, await packBundle(contents, new Map(), 'a-browser'));
  return { path, ids: review.items.map(({ itemId }) => itemId) };
}

test('the lean list is short, and names no tool that it lacks', async ({ agentFor }) => {
  const [lean, full] = await Promise.all([agentFor(undefined, LEAN), agentFor()]);
  const { tools } = await lean.client.listTools();
  const listed = JSON.stringify(tools);
  const names = tools.map(({ name }) => name);
  expect(names.length).toBeLessThanOrEqual(12);
  expect(listed.length).toBeLessThanOrEqual(9000);
  const mentioned = new Set((listed + lean.client.getInstructions()).match(/fixthis_\w+/g));
  // next_feedback says that it stands in for this one.
  expect([...mentioned].filter((name) => !names.includes(name))).toEqual([
    'fixthis_claim_feedback',
  ]);
  await expect(lean.raw('navigate_app', { action: 'back' })).rejects.toThrow('without --lean');

  const all = (await full.client.listTools()).tools;
  expect(all.map(({ name }) => name)).toEqual(
    expect.arrayContaining([...names, 'fixthis_look', 'fixthis_act']),
  );
  expect(JSON.stringify(all) + listed).not.toContain('$schema');
  const navigates = (list) =>
    list.find(({ name }) => name === 'fixthis_verify_feedback').inputSchema.properties.navigate
      .default;
  expect([navigates(tools), navigates(all)]).toEqual([true, false]);
});

test('the lean loop answers in few characters', async ({ agentFor }, info) => {
  const { path, ids } = await bundleOf(info, ['Bigger', 'Smaller']);
  const agent = await agentFor(undefined, [...LEAN, '--port', String(await freePort())]);
  async function acknowledged(name, args) {
    const result = await agent.raw(name, args);
    expect(textOf(result).length, name).toBeLessThanOrEqual(400);
    return JSON.parse(textOf(result));
  }
  expect(await acknowledged('import_bundle', { path })).toMatchObject({
    unresolvedSentItemsCount: 2,
  });
  expect((await acknowledged('open_feedback_console')).consoleUrl).toContain('#session=review-1');
  const itemId = ids[1];
  expect(await agent.call('next_feedback', { itemId })).toMatchObject({
    request: 'Smaller',
    pictureScales: ['360×640, at scale 1 of the 360×640 screen'],
  });
  const long = 'word '.repeat(500);
  expect(await acknowledged('reply_feedback', { itemId, message: long })).toEqual({
    itemId,
    status: 'in_progress',
  });
  expect(
    await acknowledged('resolve_feedback', { itemId, status: 'resolved', summary: long }),
  ).toEqual({ itemId, status: 'resolved' });
  const { content } = await agent.raw('read_feedback', { includeAll: true });
  expect(content).toHaveLength(1);
  expect(content[0].text).toMatch(/^# FixThis[^]*\[1\] ready, \[2\] resolved[^]*\[1\] Bigger/);
});

test('a long review is paged under --lean, and claims no size in the full list', async ({
  agentFor,
}, info) => {
  const comments = Array.from(
    { length: 20 },
    (_, n) => `Request ${n}: ${'more '.repeat(n ? 400 : 8000)}end ${n}.`,
  );
  const { path } = await bundleOf(info, comments);
  const agent = await agentFor(path, LEAN);
  const first = textOf(await agent.raw('read_feedback'));
  const count = Number(/^Page 1 of (\d+)\. For the next.*page: 2/.exec(first)[1]);
  let whole = '';
  for (let page = 1; page <= count; page++) {
    const text = textOf(await agent.raw('read_feedback', { page }));
    expect(text.length).toBeLessThanOrEqual(25_000);
    whole += text.replace(/^Page .*\n\n/, '');
  }
  expect(comments.filter((comment) => !whole.includes(comment))).toEqual([]);
  expect(await agent.raw('read_feedback', { page: count + 1 })).toMatchObject({ isError: true });

  const next = textOf(await agent.raw('next_feedback'));
  expect(next.length).toBeLessThanOrEqual(25_000);
  expect(JSON.parse(next)).toMatchObject({
    truncated: expect.stringContaining('read_feedback'),
    number: 1,
  });

  const { note, items } = await (await agentFor()).call('read_feedback');
  expect([items.length, note]).toEqual([20, expect.stringMatching(/^This reply is long\D*$/)]);
});

for (const flags of [[], LEAN]) {
  test(`mcp ${flags} takes blanks as absent, and numbers and booleans as text`, async ({
    agentFor,
  }, info) => {
    const { path, ids } = await bundleOf(info, ['Bigger']);
    const agent = await agentFor(path, flags);
    const blank = { sessionId: '', itemId: null };
    expect(await agent.call('next_feedback', { ...blank, waitSeconds: '0' })).toMatchObject({
      request: 'Bigger',
    });
    await agent.call('resolve_feedback', {
      itemId: ids[0],
      status: 'resolved',
      summary: null,
      sessionId: 0,
    });
    const read = async (includeAll) =>
      (
        await agent.raw('read_feedback', { ...blank, detailMode: '', page: 0, includeAll })
      ).content.at(-1).text;
    expect(
      [await read('true'), await read('false')].map((text) => text.includes('Bigger')),
    ).toEqual([true, false]);
  });
}

test('a bad argument is a result under --lean, and the released error in the full list', async ({
  agentFor,
}) => {
  const [lean, full] = await Promise.all([agentFor(undefined, LEAN), agentFor()]);
  const args = { steps: [{ action: 'back' }, { action: 'tap', ref: 'abc1', text: 'Save' }] };
  expect(await lean.raw('act', args)).toMatchObject({
    isError: true,
    content: [{ text: expect.stringMatching(/^Step 2: tap needs exactly one/) }],
  });
  await expect(full.raw('act', args)).rejects.toMatchObject({ code: -32602 });
  const accented = { steps: [{ action: 'type', into: 'Name', text: 'Zoë' }] };
  expect((await lean.raw('act', accented)).content[0].text).toMatch(/^Step 1: .*ASCII.*"ë"/);
});

test('a route reaches an agent as words, never as it is stored', async ({ agentFor }, info) => {
  const { path, ids } = await bundleOf(info, ['Bigger']);
  const agent = await agentFor(path, ['--port', String(await freePort())]);
  const args = { itemId: ids[0], includeTrees: true, type: 'trace_artifact', summary: 'x' };
  for (const name of [
    'read_feedback',
    'open_feedback_console',
    'capture_runtime_evidence',
    'next_feedback',
  ])
    expect(textOf(await agent.raw(name, args)), name).not.toContain(THUMBNAIL);
  expect((await agent.call('read_feedback')).screens[0].steps).toEqual([
    'Launch the app',
    'Press Back',
  ]);
});
