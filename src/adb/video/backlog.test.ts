import { expect, it } from 'vitest';
import { Backlog } from './backlog';

function remaining(arrivals) {
  const backlog = new Backlog();
  const kept = arrivals.map(([at, name]) => backlog.add({ name, key: name === 'key' }, at));
  const names = [];
  for (let frame = backlog.take(); frame; frame = backlog.take()) names.push(frame.name);
  return { names, keepsUp: kept.every(Boolean) };
}

it('keeps every frame while the decoder is nearly on time', () => {
  expect(
    remaining([
      [0, 'a'],
      [30, 'b'],
      [60, 'key'],
    ]),
  ).toEqual({ names: ['a', 'b', 'key'], keepsUp: true });
});

it('drops late frames once a key frame replaces them', () => {
  expect(
    remaining([
      [0, 'a'],
      [900, 'b'],
      [1500, 'key'],
      [1530, 'c'],
    ]),
  ).toEqual({ names: ['key', 'c'], keepsUp: true });
});

it('gives up when it is a second behind with no key frame', () => {
  expect(
    remaining([
      [0, 'a'],
      [1100, 'b'],
    ]).keepsUp,
  ).toBe(false);
});
