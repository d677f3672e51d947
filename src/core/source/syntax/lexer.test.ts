import { expect, it } from 'vitest';
import { ANY } from './outline';
import { tokenize } from './lexer';
import { MARGIN } from './tokens';

const SYNTAX = { interpolates: '"', bareHoles: true };

it('keeps the code in a string’s holes, and steps over it with the string', () => {
  const tokens = tokenize('"${name(a)}: $count" + b', SYNTAX);
  expect(tokens.value(MARGIN)).toBe(`${ANY}: ${ANY}`);
  expect(tokens.texts.join('')).toBe('(name(a))(count)+b');
  expect(tokens.code(tokens.after(MARGIN))).toBe('+');
});

it.each(['\n', '\r\n'])('reads a string that a backslash continues past %j', (lineEnd) => {
  const tokens = tokenize(`'one \\${lineEnd}two' next`, SYNTAX);
  expect(tokens.balanced).toBe(true);
  expect(tokens.value(MARGIN)).toBe('one two');
  expect(tokens.line(MARGIN + 1)).toBe(2);
});
