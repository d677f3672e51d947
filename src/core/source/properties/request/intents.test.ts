import { expect, it } from 'vitest';
import { intentsOf } from './intents';
import { readRequest } from './request';

/** The properties that score at least half of what the first does. */
function asked(comment, pointee = { kind: 'text' }) {
  const intents = intentsOf(readRequest(comment), pointee);
  return intents.filter(({ score }) => score >= intents[0].score / 2).map(({ kind }) => kind);
}

it.each([
  ['Stop it flickering', []],
  ['It was entered twice', []],
  ['Make the text red', ['text-colour']],
  ['Rename to Black Friday', ['wording']],
  ["Change the text to 'Storage space'", ['wording']],
  ['Make the text bigger', ['text-size']],
  ['여백을 줄이고 색도 바꿔 주세요', ['text-colour', 'gap']],
])('reads "%s" by whole words', (comment, intents) => {
  expect(asked(comment)).toEqual(intents);
});
