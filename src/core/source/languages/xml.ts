import { Parser } from 'htmlparser2';
import { decodeEntities } from '../../entities';
import { InputError } from '../../errors';
import { lineCounter } from './tables';

/** The parser slows with the square of the depth. */
const MAX_DEPTH = 2000;

export interface Element {
  name: string;
  line: number;
  attributes: { name: string; value: string; line: number }[];
}

interface Handler {
  open(element: Element): void;
  text?(text: string): void;
  close(name: string): void;
}

/** Returns the problem, if an element was not closed. */
export function walkXml(source: string, handler: Handler): string | undefined {
  const lineAt = lineCounter(source);
  const lineNow = (): number => lineAt(parser.startIndex);
  let depth = 0;
  let whole = true;
  let element: Element;
  const parser: Parser = new Parser(
    {
      onopentagname: (name) => (element = { name, line: lineNow(), attributes: [] }),
      onattribute(name, value) {
        // What `tools:` sets is seen only in the layout editor.
        if (name.startsWith('tools:')) return;
        const local = name.slice(name.indexOf(':') + 1);
        element.attributes.push({ name: local, value: decodeEntities(value), line: lineNow() });
      },
      onopentag() {
        if (++depth > MAX_DEPTH) throw new InputError(`it nests over ${MAX_DEPTH} levels`);
        handler.open(element);
      },
      ontext: (text) => handler.text?.(text),
      onclosetag(name, implied) {
        if (implied && source[parser.endIndex - 1] !== '/') whole = false;
        depth--;
        handler.close(name);
      },
    },
    { xmlMode: true, decodeEntities: false },
  );
  parser.end(source);
  return whole ? undefined : 'An element is not closed, so it was read in part.';
}
