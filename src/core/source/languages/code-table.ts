import { emptyOutline, type Outline } from '../syntax/outline';
import { STRING, SYMBOL, type Tokens } from '../syntax/tokens';
import { rowEntries } from './tables';
import { isConstant } from './words';

const MAX_KEY_DEPTH = 4;

/** The key that stands right before a text: `key: "…"`, `"key" to "…"`, `KEY -> "…"`. */
function keyBefore(tokens: Tokens, at: number): string {
  const mark = tokens.code(at - 1);
  if (tokens.kinds[at - 2] === SYMBOL) return '';
  const key = tokens.value(at - 2);
  // A branch is a row if it is chosen by a key, and not by a language's code.
  if (mark === '->' || mark === '=>')
    return key.length > 'zh-CN'.length && (isConstant(key) || tokens.kinds[at - 2] === STRING)
      ? key
      : '';
  return mark === 'to' || (mark === ':' && tokens.code(at - 4) !== '?') ? key : '';
}

/** Whether a word names the property or function whose texts follow. */
function startsMember(tokens: Tokens, at: number): boolean {
  const word = tokens.word(at);
  const previous = tokens.code(at - 1);
  const next = tokens.code(at + 1);
  if (!word || word === 'get') return false;
  if (/^(get|val|var|fun)$/.test(previous)) return true;
  if (previous === 'String') return next === '(' || next === '=';
  if (next === '=') return previous !== ':' && previous !== '->';
  return next === ':' && (tokens.code(at + 2) === '(' || tokens.code(at + 3) === '=>');
}

/** A string table written as code. Its texts are shown by whoever names their keys. */
export function readCodeTable(tokens: Tokens, { units, problem }: Outline): Outline {
  const classes = units.filter(({ owner }) => !owner).map((unit) => ({ ...unit, uses: [] }));
  const table: Outline = { ...emptyOutline(), units: classes, problem };
  const objects: { key: string; end: number }[] = [];
  let member = '';
  for (let at = 0; at < tokens.end; at++) {
    while ((objects.at(-1)?.end ?? Infinity) <= at) objects.pop();
    if (startsMember(tokens, at)) member = tokens.word(at);
    const opensObject = tokens.code(at) === '{' && tokens.code(at - 1) === ':';
    if (opensObject) objects.push({ key: tokens.value(at - 2), end: tokens.after(at) });
    if (tokens.kinds[at] !== STRING) continue;

    const next = tokens.code(tokens.after(at));
    const isKey = /^(to|->|=>)$/.test(next) || (next === ':' && tokens.code(at - 1) !== '?');
    if (isKey) continue;
    const path = [
      ...objects.slice(-MAX_KEY_DEPTH).map(({ key }) => key),
      keyBefore(tokens, at) || member,
    ];
    table.entries.push(...rowEntries(path.join('.'), tokens.value(at), tokens.line(at)));
  }
  return table;
}
