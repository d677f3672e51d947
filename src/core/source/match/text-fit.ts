import { distinct } from '../../lists';
import { fold, hasHoles, type Template } from '../index/spelling';
import type { Features } from './features';

const SEPARATORS = /\n|[:：,，]\s*|\s[·•|/–—-]\s|\s*[()（）]\s*/;
const WORDS = /[\u2e80-\u9fff]|[^\P{L}\u2e80-\u9fff]+/gu;
/** A route often has the letters of its screen's title. */
const PATH = /^\/[a-z][\w/-]*$/;
const MAX_PIECES = 12;
/** A template that writes less of a label fits nearly anything. */
const LEAST_SHARE = 0.05;
/** One ideograph, or three letters. */
const LEAST_PIECE = 2.5;

/** How much a text tells, in letters. An ideograph tells as much as a short word, and a digit little. */
export function information(text: string): number {
  let total = 0;
  for (let at = 0; at < text.length; at++) {
    const code = text.charCodeAt(at);
    if (code >= 0x2e80 && code < 0xd800) total += LEAST_PIECE;
    else total += code >= 48 && code <= 57 ? 0.15 : code === 32 ? 0.5 : 1;
  }
  return total;
}

/** From near 0 for a digit to 1 for a word of seven letters: how rarely a text matches by chance. */
export function telling(text: string): number {
  return Math.min(1, (1 + information(text)) / 8);
}

/** How a text differs from one with the same letters. Nothing if it cannot be the same text. */
export function spellingFit(shown: string, written: string): Features | undefined {
  const plain = (text: string): string =>
    text
      .replace(/[\s"“”\u200b-\u200f\u202a-\u202e\u2066-\u2069]/g, '')
      .replaceAll('’', "'")
      .normalize('NFKC');
  if (shown === written || plain(shown) === plain(written)) return {};
  if (PATH.test(written)) return undefined;
  const isSetAlike = fold(plain(shown)) === fold(plain(written));
  if (!isSetAlike && information(shown.replace(/\P{L}/gu, '')) < LEAST_PIECE) return undefined;
  // Themes and code make text upper case. A lower-case twin is more often a key or a route.
  const letters = (text: string): string => text.replace(/\P{L}/gu, '');
  const differs = letters(shown) !== letters(written);
  const capitals = differs && shown === shown.toUpperCase();
  const emptyHoles = hasHoles(written);
  return {
    capitals,
    otherCase: differs && !capitals,
    emptyHoles,
    otherPunctuation: !isSetAlike && !emptyHoles,
  };
}

/** How a template explains a folded text, if it does. It scans once, so no input can make it slow. */
export function templateFit({ parts, numeric }: Template, text: string): Features | undefined {
  const first = parts[0] ?? '';
  const last = parts.at(-1) ?? '';
  if (!text.startsWith(first) || !text.endsWith(last)) return undefined;
  let at = first.length;
  let filled = 0;
  for (let index = 1; index < parts.length; index++) {
    const part = parts[index] ?? '';
    const next =
      index === parts.length - 1
        ? text.length - last.length
        : text.indexOf(part, at + (text.startsWith(part, at) && part.length > 2 ? 0 : 1));
    if (next < at) return undefined;
    const hole = text.slice(at, next);
    if (numeric[index - 1] && !/^[-+−]?[\p{Nd}.,\s]+$/u.test(hole)) return undefined;
    // `${n}s` does not explain every plural noun, nor `v${n}` every word with a v.
    if (part.length < 3 && /[a-z]$/.test(hole) && /^[a-z]/.test(part)) return undefined;
    if (index === 1 && /^[a-z]{1,2}$/.test(first) && /^[a-z]/.test(hole)) return undefined;
    filled += hole ? information(hole) : 1;
    at = next + part.length;
  }
  const fixed = parts.join('');
  const share = information(fixed) / (information(fixed) + filled);
  if (share < LEAST_SHARE) return undefined;
  return { template: true, writtenShare: Math.log(share), wordlessTemplate: !/\p{L}/u.test(fixed) };
}

function longEnough(pieces: string[]): string[] {
  return distinct(pieces).filter((piece) => information(piece) >= LEAST_PIECE);
}

/** The parts that punctuation sets apart in a label, without the numbers around them. */
export function separatedPieces(text: string): string[] {
  const pieces = text.split(SEPARATORS).slice(0, MAX_PIECES);
  return longEnough(pieces.flatMap((piece) => [piece, piece.replace(/^\P{L}+|\P{L}+$/gu, '')]));
}

/** Every run of words that starts or ends near an end of the label. */
export function wordRuns(text: string): string[] {
  const words = [...text.slice(0, 300).matchAll(WORDS)];
  const ends = distinct([...words.slice(0, MAX_PIECES), ...words.slice(-MAX_PIECES / 2)]);
  return longEnough(
    ends.flatMap((from, at) =>
      ends.slice(at).map((to) => text.slice(from.index, to.index + to[0].length)),
    ),
  );
}
