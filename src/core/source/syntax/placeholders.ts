import { ANY, NUMBER } from './outline';

const ESCAPES: Record<string, string> = { n: '\n', t: '\t', r: '', '\n': '', '\r\n': '' };
/** No label is longer, and prompts and SQL need not be kept. */
export const MAX_TEXT = 1000;

export function unescape(text: string): string {
  if (!text.includes('\\')) return text;
  return text.replace(
    /\\(?:u([\da-fA-F]{4})|u\{([\da-fA-F]{1,5})\}|(\r\n|[^]))/g,
    (_, short?: string, long?: string, other?: string) =>
      other === undefined
        ? String.fromCodePoint(parseInt(short ?? long ?? '0', 16))
        : (ESCAPES[other] ?? other),
  );
}

/** Turns `%1$s`, `%.1f`, `{name}` and their kin into holes. */
export function withFormatHoles(written: string): string {
  const text = written.includes('{') ? written.replace(/\{\w{0,30}\}/g, ANY) : written;
  if (!text.includes('%')) return text;
  return text.replace(
    /%(?:\d{1,2}\$)?[-+,#0]{0,3}\d{0,3}(?:\.\d{1,2})?([sSdf%])/g,
    (_, type: string) => (type === '%' ? '%' : type === 'd' || type === 'f' ? NUMBER : ANY),
  );
}

/** i18next, Ruby, ICU and Dart placeholders, and links to other rows. */
const PLACEHOLDER = /\{\{[^{}]*\}\}|[%$]?\{[^{}]*\}|\$t\([^()]*\)|(?<!\d)\$[a-z]\w*|@:[\w.]*\w/g;
const MARKUP = /<\/?\w+\/?>/g;

/** The texts of an ICU or i18next message: one for each plural or select branch, with holes. */
export function messageTexts(message: string): string[] {
  const text = message.slice(0, MAX_TEXT);
  if (!/[{%$@<]/.test(text)) return [text];
  const holes = (part: string): string =>
    withFormatHoles(part.replace(PLACEHOLDER, ANY).replace(MARKUP, ''));
  const choice = /\{\s*\w+\s*,\s*(?:plural|select|selectordinal)\s*,/.exec(text);
  if (!choice) return [holes(text)];

  const branches: string[] = [];
  let [depth, start, at] = [1, 0, choice.index + choice[0].length];
  for (; at < text.length && depth > 0; at++) {
    if (text[at] === '{' && ++depth === 2) start = at + 1;
    else if (text[at] === '}' && --depth === 1) branches.push(text.slice(start, at));
  }
  const [before, after] = [text.slice(0, choice.index), text.slice(at)];
  return branches.map((branch) => holes(before + branch.replaceAll('#', NUMBER) + after));
}
