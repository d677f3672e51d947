import { Parser } from 'htmlparser2';
import { decodeEntities } from '../../entities';
import { InputError } from '../../errors';
import { emptyOutline, type Entry, type Outline } from '../syntax/outline';
import { MAX_TEXT, unescape, withFormatHoles } from '../syntax/placeholders';
import { CHANNELS } from './widgets';
import { asCallee } from './words';

const TEXT_ATTRIBUTE =
  /^(text|hint|contentDescription|title\w*|subtitle|summary\w*|label|text(On|Off)|\w+(Text|Hint|Title|Message|Description)|entries|prompt)$/;

/** The parser slows with the square of the depth. */
const MAX_DEPTH = 2000;

interface Element {
  name: string;
  line: number;
  attributes: { name: string; value: string; line: number }[];
}

interface Handler {
  open(element: Element): void;
  text?(text: string): void;
  close(name: string): void;
}

/** Returns whether every element was closed. */
function walk(source: string, handler: Handler): boolean {
  let [line, lineEnd, depth, whole] = [1, source.indexOf('\n'), 0, true];
  const lineNow = (): number => {
    for (; lineEnd >= 0 && lineEnd < parser.startIndex; line++)
      lineEnd = source.indexOf('\n', lineEnd + 1);
    return line;
  };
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
  return whole;
}

function finished(outline: Outline, whole: boolean): Outline {
  return whole
    ? outline
    : { ...outline, problem: 'An element is not closed, so it was read in part.' };
}

/** A layout, menu, navigation graph, preference screen or manifest. @param name as `layout/main` */
export function readLayout(name: string, source: string): Outline {
  const outline = emptyOutline();
  const uses: string[] = [];
  const open: number[] = [];
  outline.units.push({ name, draws: true, line: 1, parameters: [], uses });

  const whole = walk(source, {
    open({ name: tag, line, attributes }) {
      const value = (name: string): string => attributes.find((a) => a.name === name)?.value ?? '';
      const view = tag === 'include' ? value('layout').slice(1) : (tag.split('.').at(-1) ?? tag);
      const widget = tag === 'item' ? 'button' : asCallee(view).widget;
      const clickable =
        widget === 'button' || value('clickable') === 'true' || value('onClick') !== '';
      const parent = open.at(-1) ?? -1;
      const args = attributes.map(({ name, value, line }) => {
        return { name, line, fixed: !value.startsWith('@{'), code: value.slice(0, 80) };
      });
      const call =
        outline.calls.push({ name: view, widget, clickable, line, unit: 0, parent, args }) - 1;
      open.push(call);
      if (tag.includes('.')) uses.push(view);

      attributes.forEach(({ name, value }, arg) => {
        const place = { line, unit: 0, call, arg, channel: CHANNELS.get(name) };
        const references = value.startsWith('@') ? value.matchAll(/@\+?(\w+)\/([\w.]+)/g) : [];
        for (const [, type, key = ''] of references) {
          if (type === 'id' && name === 'id')
            outline.mentions.push({ ...place, kind: 'id', value: key });
          else if (/^(string|plurals|array)$/.test(type ?? '')) {
            outline.mentions.push({ ...place, kind: 'resource', value: key });
          } else if (type === 'layout' || type === 'menu' || type === 'navigation')
            uses.push(`${type}/${key}`);
        }
        if (name === 'name' && value.includes('.')) uses.push(value.split('.').at(-1) ?? value);
        if (value && !/^[@?]/.test(value) && TEXT_ATTRIBUTE.test(name)) {
          outline.mentions.push({
            ...place,
            kind: 'text',
            value: unescape(value.slice(0, MAX_TEXT)),
          });
        }
      });
    },
    close: () => open.pop(),
  });
  return finished(outline, whole);
}

const VALUE_KINDS = new Map<string, Entry['kind']>([
  ['string', 'resource'],
  ['plurals', 'resource'],
  ['string-array', 'resource'],
  ['array', 'resource'],
  ['color', 'value'],
  ['dimen', 'value'],
  ['style', 'value'],
]);

/** Unescaped quotes only keep spaces, and markup inside CDATA is not shown. */
function shownText(written: string): string {
  const text = decodeEntities(written.slice(0, MAX_TEXT)).replace(/<\/?[a-z][^<>]*>|(?<!\\)"/g, '');
  return withFormatHoles(unescape(text)).trim();
}

/** A file in `res/values*`. */
export function readValues(source: string): Outline {
  const outline = emptyOutline();
  let named: Pick<Entry, 'key' | 'kind'> | undefined;
  let [text, line] = ['', 0];
  let sets: string | undefined;

  const whole = walk(source, {
    open(element) {
      const kind = VALUE_KINDS.get(element.name);
      const key = element.attributes.find(({ name }) => name === 'name')?.value;
      if (kind && key) named = { key: key.replaceAll('.', '_'), kind };
      // A style's row stands for the attribute that it sets.
      sets = kind ? undefined : key?.replace('android:', '');
      if (kind || element.name === 'item') [text, line] = ['', element.line];
    },
    text: (more) => (text += named ? more : ''),
    close(name) {
      if (!named || (name !== 'item' && !VALUE_KINDS.has(name))) return;
      if (text.trim()) outline.entries.push({ ...named, text: sets ?? shownText(text), line });
      text = '';
      if (name !== 'item') named = undefined;
    },
  });
  return finished(outline, whole);
}
