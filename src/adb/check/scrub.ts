import { isKnownWord } from './vocabulary';

const SHORT_OUTPUT = 60;
const MOST_LINES = 1500;
/** Loose on purpose, so that a line whose format a parser does not know is still there. */
const RELEVANT =
  /^\S|focus|resumed|keyguard|awake|inset|dpi|rotation|display|Window #|\s(fl|ty|flags)=|frame|Task\{|Hist|Intent|launchedFrom|Config|InputShown|version|codePath|UpdateTime|Package \[|ABS_|INPUT_PROP|Summary|Heap|TOTAL|Views|Graphics|^\s*[\w.]+\/\S+$/i;
/** Letters and digits, and all that is not ASCII. */
const WORD = /[\w\P{ASCII}]+/gu;
/** The name of a field, as Android's dumps spell them. */
const FIELD = /^[a-z][A-Za-z]{0,40}$|^[A-Z]$/;
const PLAIN_VALUE = /^(true|false|\d{1,3}|(\[-?\d+,-?\d+\]){2}|)$/;
const FRAMEWORK_CLASS = /^androidx?\.[\w.$]+$/;
const LOG_HEAD = /^( *[\d:. -]+ [VDIWEFA] )/;

/**
 * Takes out of a command and its output all that could be private. It keeps only known words,
 * field names and short numbers. Each other word gets a stand-in, the same one every time, so
 * that the parsers still see which names are equal.
 */
export class Scrubber {
  readonly #standIns = new Map<string, string>();

  /** @param secrets words to mask even if they look harmless, such as a serial made of digits */
  constructor(readonly secrets: string[]) {}

  command(line: string): string {
    return this.#words(line);
  }

  output(command: string, text: string): string {
    const [, before, xml, after = ''] =
      /^(.*?)(<hierarchy.*?(?:<\/hierarchy>|$))(.*)/s.exec(text) ?? [];
    if (xml)
      return this.output(command, before ?? '') + this.#xml(xml) + this.output(command, after);
    const lines = text.split('\n');
    const kept = lines.length > SHORT_OUTPUT ? lines.filter((line) => RELEVANT.test(line)) : lines;
    const chosen = kept.slice(0, MOST_LINES).join('\n');
    const isLog = command.startsWith('logcat');
    return this.#words(isLog ? this.#log(chosen) : this.#freeTexts(chosen), !isLog);
  }

  #standIn(text: string): string {
    const { size } = this.#standIns;
    // A long number stays one, as a time or a display's id must.
    const made = /^\d+$/.test(text) ? String(10 ** 9 + size) : `q${size}`;
    if (!this.#standIns.has(text)) this.#standIns.set(text, made);
    return this.#standIns.get(text) ?? made;
  }

  /** Links, quotations and window titles can hold numbers and field names of their own. */
  #freeTexts(text: string): string {
    return text
      .replace(/\bdat=.*?(?= (?:typ|flg|xflg|pkg|cmp)=| ?\}|$)/gm, 'dat=app://path')
      .replace(/(?<!\w)"[^"\n]*"/g, (quoted) => (/^"local:\d+"$/.test(quoted) ? quoted : '""'))
      .replace(/(Window\{\S+ u\d+ )([^}\n]*)/g, (whole, head: string, title: string) =>
        /^[\w.]+\/[\w.$]+( EXITING)?$/.test(title) || isKnownWord(title.replace(/\d/g, '-'))
          ? whole
          : head + this.#standIn(`title ${title}`),
      );
  }

  #log(text: string): string {
    const lines = text.split('\n').map((line) => {
      const head = LOG_HEAD.exec(line)?.[1];
      return head ? `${head}main: output` : line.replace(/\d/g, '0');
    });
    return lines.join('\n');
  }

  /** Of a dump only the structure, flags, bounds and Android's own class names stay. */
  #xml(text: string): string {
    const parts = /\s([\w-]+)=(["'])(.*?)(?:\2|$)|<\/?(?:node|hierarchy)|[^\s<>/]+/gs;
    return text.replace(parts, (whole, name: string | undefined, _: string, value: string) => {
      if (name === undefined) return whole.startsWith('<') ? whole : this.#standIn(`xml ${whole}`);
      const isLabel = /^(content-desc|hint)$|(text|title|description)$/.test(name);
      const plain = name === 'class' ? FRAMEWORK_CLASS : isLabel ? /^$/ : PLAIN_VALUE;
      return plain.test(value) ? whole : ` ${name}="${this.#standIn(`value ${value}`)}"`;
    });
  }

  #words(text: string, keepsFields = true): string {
    return text.replace(WORD, (word, at: number) => {
      const isField = keepsFields && text[at + word.length] === '=' && FIELD.test(word);
      const isOwn = /^q\d+$/.test(word);
      const harmless = isOwn || isField || isKnownWord(word);
      return harmless && !this.secrets.includes(word) ? word : this.#standIn(word);
    });
  }
}
