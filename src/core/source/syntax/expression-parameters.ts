import { withFields, type Expression } from './expression';
import type { Cursor } from './expression-cursor';

const MODIFIER =
  /^(val|var|final|const|required|covariant|private|protected|internal|public|override|open|readonly|vararg|noinline|crossinline)$/;

/** Passes `@Name(…)`, and returns it without spaces. */
export function skipAnnotation(cursor: Cursor): string {
  cursor.at++;
  while (cursor.peek(1) === '.' || cursor.peek(1) === ':') cursor.at += 2;
  const name = cursor.word();
  cursor.at = Math.min(cursor.at + 1, cursor.end);
  const startsType = cursor.tokens.code(cursor.tokens.after(cursor.at)) === '->';
  const start = cursor.at;
  if (cursor.peek() === '(' && cursor.onSameLine && !startsType) cursor.skip();
  return name + cursor.tokens.texts.slice(start, cursor.at).join('');
}

/** JavaScript's `{ a, b: c = 1, ...rest }`. Each variable is labelled with the field that it takes. */
export function readPattern(cursor: Cursor, readValue: () => Expression): Expression[] {
  return cursor.inside(() =>
    cursor.each(() => {
      const rest = cursor.peek() === '.';
      while (cursor.take('.'));
      const label = cursor.word();
      if (!label) return undefined;
      if (cursor.peek(1) === ':') cursor.at += 2;
      if (cursor.peek() === '{') return cursor.nested(() => readPattern(cursor, readValue));
      const variable = withFields(cursor.start('variable', cursor.word()), {
        label: rest ? '...' : label,
      });
      cursor.skip();
      if (cursor.take('=')) variable.children.push(readValue());
      return variable;
    }),
  );
}

function readParameter(cursor: Cursor, readValue: () => Expression): Expression | Expression[] {
  if (cursor.peek() === '{' && cursor.language === 'script') {
    const fields = readPattern(cursor, readValue);
    if (cursor.take(':')) cursor.skipType();
    if (cursor.take('=')) readValue();
    return fields;
  }
  // Dart's named and optional parameters, and Kotlin's `(a, b) ->`.
  if (/^[{[(]$/.test(cursor.peek())) return cursor.nested(() => readParameters(cursor, readValue));

  while (cursor.peek() === '@' || (MODIFIER.test(cursor.word()) && cursor.word(1))) {
    if (cursor.peek() === '@') skipAnnotation(cursor);
    else cursor.at++;
  }
  while (cursor.take('.'));
  const variable = cursor.start('variable', cursor.word());
  if (cursor.typed) {
    const first = cursor.skipType();
    while (cursor.take('.'));
    if (cursor.word()) variable.type = first;
    variable.name = cursor.word() || (first ?? '');
    if (cursor.word()) cursor.at++;
  } else {
    cursor.skip();
    cursor.take('?');
    if (cursor.take(':') || cursor.take('?:')) variable.type = cursor.skipType();
  }
  if (cursor.take('=')) variable.children.push(readValue());
  while (!cursor.done && cursor.peek() !== ',') cursor.skip();
  return cursor.finish(variable);
}

/** The parameters from here to the cursor's end. */
export function readBareParameters(cursor: Cursor, readValue: () => Expression): Expression[] {
  return cursor.each(() => readParameter(cursor, readValue));
}

/** The parameters in the brackets that open here. */
export function readParameters(cursor: Cursor, readValue: () => Expression): Expression[] {
  return cursor.inside(() => readBareParameters(cursor, readValue));
}
