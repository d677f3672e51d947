import { setTimeout as sleep } from 'node:timers/promises';
import { expect, test } from 'vitest';
import { mapConcurrently } from './queue';

test('results keep the order of the values', async () => {
  expect(await mapConcurrently([9, 1, 4], 2, (ms) => sleep(ms, ms))).toEqual([9, 1, 4]);
});

test('a failure starts no more work, and is thrown once the running work has ended', async () => {
  const ended = [];
  const mapped = mapConcurrently(['slow', 'failing', 'waiting'], 2, async (name) => {
    if (name === 'failing') throw new Error('Disk full');
    ended.push(await sleep(5, name));
  });
  await expect(mapped).rejects.toThrow('Disk full');
  expect(ended).toEqual(['slow']);
});

test('an abort starts no more work', async () => {
  const cancel = new AbortController();
  const started = [];
  const work = async (value) => {
    started.push(value);
    cancel.abort(new Error('Cancelled'));
  };
  await expect(mapConcurrently([1, 2], 1, work, cancel.signal)).rejects.toThrow('Cancelled');
  expect(started).toEqual([1]);
});
