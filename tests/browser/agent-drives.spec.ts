import { decode } from 'fast-png';
import { connectForAgent, withProfile as test } from '../support/folder';
import { AT, expect } from '../support/reviewer';

const textOf = ({ content }) => content[0].text;

test('a lean agent looks, acts and verifies, and is told of a lock @long', async ({
  reviewer,
  agentFor,
}, info) => {
  await connectForAgent(reviewer, info);
  await reviewer.annotate();
  await reviewer.pin(AT.title, 'Bigger');
  await reviewer.handOff('Send to agent');
  const agent = await agentFor(undefined, ['--lean']);
  const { itemId } = await agent.call('next_feedback');

  const seen = await agent.raw('look');
  const { width, height } = decode(Buffer.from(seen.content[1].data, 'base64'));
  expect(textOf(seen)).toContain(`${width}×${height}, at scale 0.427 of the 1080×2400 screen`);
  expect(textOf(seen).length).toBeLessThan(4000);

  const [, ref] = /(\w+) .*"Cart/.exec(textOf(seen));
  const blanks = { text: '', x: 0, y: 0, url: null };
  const progress = [];
  const cart = await agent.raw(
    'act',
    { steps: [{ action: 'tap', ref, ...blanks }] },
    { onprogress: ({ message }) => progress.push(message) },
  );
  expect(textOf(cart)).toMatch(/^Done:\n1\. Tapped .*Cart[^]*"Your cart"/);
  expect(progress).toContain('Step 1 of 1: tap');
  const stale = await agent.raw('act', { steps: [{ action: 'tap', ref }] });
  expect([stale.isError, stale.content[1].type]).toEqual([true, 'image']);
  expect(textOf(stale)).toMatch(/^STALE_REFERENCE:.*\nStopped at step 1 of 1/);

  const here = await agent.call('verify_feedback', { itemId, navigate: false });
  expect(here.verdict).toBe('different_screen');
  await agent.raw('act', { steps: [{ action: 'back' }] });
  const verified = await agent.raw('verify_feedback', { itemId });
  expect(JSON.parse(textOf(verified))).toMatchObject({
    verdict: 'found',
    pictureScales: [expect.any(String), expect.any(String)],
  });
  expect(textOf(verified).length).toBeLessThanOrEqual(2000);

  await reviewer.usb('set', { locked: true });
  await expect(agent.call('look')).rejects.toThrow(/^PHONE_LOCKED:.*Stay awake/);
  expect(await agent.call('status')).toMatchObject({
    locked: true,
    lockedHint: expect.stringContaining('Stay awake'),
  });
});
