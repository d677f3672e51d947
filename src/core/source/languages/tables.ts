import type { Entry } from '../syntax/outline';
import { messageTexts } from '../syntax/placeholders';

/** A plural's form, or the field that holds the text where a row is an object. */
const ROW_PART =
  /[._](zero|one|two|few|many|other|plural)$|(?<=\..+)\.(defaultMessage|translation)$/;
/** slang's `key(rich)` and `key(context=Gender)`. */
const MODIFIERS =
  /(?<=\w)\((?:rich|map|context|param|ordinal|cardinal|plural|interface|ignore)[^()]*\)/g;

/** The entries of one row of any table of keys and texts. */
export function rowEntries(key: string, message: string, line: number): Entry[] {
  const plainKey = key.replace(MODIFIERS, '').replace(ROW_PART, '');
  return messageTexts(message).map((text) => ({ kind: 'resource', key: plainKey, text, line }));
}

/** Counts lines for positions that only grow. */
export function lineCounter(source: string): (position: number) => number {
  let line = 1;
  let lineEnd = source.indexOf('\n');
  return (position) => {
    for (; lineEnd >= 0 && lineEnd < position; line++) lineEnd = source.indexOf('\n', lineEnd + 1);
    return line;
  };
}
