import { decodeHTMLStrict } from 'entities/decode';
import { ANY } from '../syntax/outline';
import type { CodeLanguage } from './code';
import { pathImports } from './imports';
import { byKeyword } from './members';
import type { Lexer } from '../syntax/lexer';
import { MAX_TEXT } from '../syntax/placeholders';
import { STRING, SYMBOL, WORD } from '../syntax/tokens';

/** It may have type arguments, as in `<FlatList<Row<Order>> />`. */
const TAG = /<(?:([A-Za-z][\w.]*)(?:<(?:[^<>\n]|<[^<>\n]{1,80}>){1,120}>)?)?(?=[\s/>])/y;
const ATTRIBUTE = /\s*(?:([\w-]+)(=?)|(\{)|(\/?>)|\/\/.*|\/\*[^]{0,2000}?\*\/)/y;
const REGEX = /\/(?:[^\\/[\n]|\\.|\[(?:[^\\\]\n]|\\.){0,200}\]){1,400}\//y;

/** After a value, `<` compares and `/` divides. Anywhere else they start an element and a regex. */
function startsExpression({ tokens }: Lexer): boolean {
  const last = tokens.texts.length - 1;
  if (tokens.kinds[last] === WORD) return /^(return|default|yield)$/.test(tokens.code(last));
  return tokens.kinds[last] !== STRING && !/^[)\]}\d]/.test(tokens.code(last));
}

function matchAt(pattern: RegExp, { source, at }: Lexer): RegExpExecArray | null {
  pattern.lastIndex = at;
  return pattern.exec(source);
}

function readExpression(lexer: Lexer): void {
  lexer.tokens.opens('{', lexer.line);
  lexer.at++;
  lexer.read(true);
  lexer.tokens.closes('}', '{', lexer.line);
}

/** Returns whether the element has children. */
function readAttributes(lexer: Lexer): boolean {
  const { tokens, source } = lexer;
  for (let match = matchAt(ATTRIBUTE, lexer); match; match = matchAt(ATTRIBUTE, lexer)) {
    const [whole, name, assigns, spread, closes] = match;
    lexer.skipTo(lexer.at + whole.length - (spread ? 1 : 0));
    if (closes) return closes === '>';
    if (name) tokens.add(WORD, name, lexer.line);
    if (assigns) tokens.add(SYMBOL, ':', lexer.line);
    const quote = source[lexer.at] ?? '';
    if (spread || (assigns && quote === '{')) readExpression(lexer);
    else if (assigns) {
      const end = source.indexOf(quote, lexer.at + 1);
      tokens.addString(decodeHTMLStrict(source.slice(lexer.at + 1, end)), lexer.line);
      lexer.skipTo(end < 0 ? end : end + 1);
    }
    if (name || spread) tokens.add(SYMBOL, ',', lexer.line);
  }
  return false;
}

/** Text, expressions and nested texts side by side are one label, which is given as one template. */
function readChildren(lexer: Lexer, isText: boolean): string {
  const { tokens, source } = lexer;
  let [label, line, written] = ['', 0, false];
  while (lexer.at < source.length) {
    let end = lexer.at;
    while (end < source.length && source[end] !== '<' && source[end] !== '{') end++;
    const piece = source.slice(lexer.at, end);
    const blank = piece.length - piece.trimStart().length;
    lexer.skipTo(lexer.at + blank);
    if (blank < piece.length) [line, written] = [line || lexer.line, true];
    const rows = piece.split('\n').map((row, n, all) => (n < all.length - 1 ? row.trimEnd() : row));
    label += rows
      .map((row, n) => (n > 0 ? row.trimStart() : row))
      .filter(Boolean)
      .join(' ');
    lexer.skipTo(end);

    if (source.startsWith('</', end) || end === source.length) break;
    const start = lexer.line;
    const inner = source[end] === '{' ? (readExpression(lexer), ANY) : readElement(lexer);
    if (inner === undefined) lexer.at++;
    else if (inner !== ANY) line ||= start;
    tokens.add(SYMBOL, ',', lexer.line);
    label += inner ?? '<';
  }
  if (lexer.at === source.length) tokens.balanced = false;
  if (line && (isText || written))
    tokens.addString(decodeHTMLStrict(label).slice(0, MAX_TEXT), line);
  const end = source.indexOf('>', lexer.at);
  lexer.skipTo(end < 0 ? end : end + 1);
  return label;
}

/**
 * Gives `<Row gap={8}>Hi</Row>` the tokens of `Row(gap: {8}, "Hi")`. Returns what it adds to the
 * label of a text around it, or nothing if no element starts here.
 */
function readElement(lexer: Lexer): string | undefined {
  const match = lexer.tooDeep ? null : matchAt(TAG, lexer);
  if (!match) return undefined;
  const { tokens } = lexer;
  const name = match[1]?.split('.').at(-1) ?? 'Fragment';
  const isText = name.endsWith('Text');
  tokens.add(WORD, name, lexer.line);
  tokens.opens('(', lexer.line);
  lexer.at += match[0].length;
  lexer.nesting++;
  const label = readAttributes(lexer) ? readChildren(lexer, isText) : ANY;
  lexer.nesting--;
  tokens.closes(')', '(', lexer.line);
  return isText ? label : ANY;
}

function skipRegex(lexer: Lexer): boolean {
  const match = matchAt(REGEX, lexer);
  if (match) lexer.at += match[0].length;
  return match !== null;
}

/** React Native. In plain TypeScript `<T>` is a type, so elements are read only where `jsx` is set. */
export function script(jsx: boolean): CodeLanguage {
  return {
    interpolates: '`',
    bareHoles: false,
    argumentMark: ':',
    trailingBlocks: false,
    special(lexer) {
      if (!startsExpression(lexer)) return false;
      if (lexer.source[lexer.at] === '/') return skipRegex(lexer);
      const generic = /^<\w+(>\(|,| extends )/.test(lexer.source.slice(lexer.at, lexer.at + 40));
      return jsx && !generic && readElement(lexer) !== undefined;
    },
    split: byKeyword(
      {
        function: 'function',
        const: 'value',
        let: 'value',
        var: 'value',
        class: 'class',
        enum: 'class',
        default: 'value',
      },
      false,
    ),
    hasComponents: () => jsx,
    importsOf: pathImports,
    draws: ({ name }) => jsx && /^[A-Z][a-z]/.test(name),
  };
}
