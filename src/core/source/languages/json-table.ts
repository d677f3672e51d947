import { emptyOutline, type Outline } from '../syntax/outline';
import { tokenize } from '../syntax/lexer';
import { MARGIN, STRING } from '../syntax/tokens';
import { rowEntries } from './tables';

/** An .arb file or a JSON string table. It is tokenized, not parsed, for its lines and half-edits. */
export function readJsonTable(source: string): Outline {
  const tokens = tokenize(source, { interpolates: '', bareHoles: false });
  const outline = emptyOutline();
  if (!tokens.balanced) outline.problem = 'It is not whole JSON, so it was read in part.';
  const groups: { key: string; end: number }[] = [];

  for (let at = MARGIN; at < tokens.end; at++) {
    while ((groups.at(-1)?.end ?? Infinity) <= at) groups.pop();
    const own = tokens.code(at - 1) === ':' ? tokens.value(at - 2) : '';
    const key = [groups.at(-1)?.key, own].filter(Boolean).join('.').slice(-200);
    // In .arb, `@key` describes `key` to translators.
    if (own.startsWith('@')) at = tokens.after(at) - 1;
    else if (tokens.partners[at]) groups.push({ key, end: tokens.after(at) });
    else if (tokens.kinds[at] === STRING && tokens.code(at + 1) !== ':') {
      outline.entries.push(...rowEntries(key, tokens.value(at), tokens.line(at)));
    }
  }
  return outline;
}
