import { hasWords, plain, termsOf } from '../element/wording';
import { shortHash } from '../text';

const MOST_TERMS = 4;
const DIGITS = /\p{N}+/gu;

/**
 * Stands for a label of a screen that the reviewer only passed: its script, its number of words, 16
 * bits of its words' hash and 4 of its figures'. That tells whether the label is on a later screen,
 * and is too little to read a name or an amount from.
 */
export function maskOf(label: string): string {
  const text = plain(label);
  const script = !hasWords(text) ? 'n' : /[^\P{L}\p{sc=Latin}]/u.test(text) ? 'o' : 'l';
  const terms = Math.min(termsOf(text.replace(DIGITS, '')).length, MOST_TERMS);
  const words = shortHash(text.replace(DIGITS, '0')).slice(0, 4);
  const figures = shortHash(text.match(DIGITS)?.join(' ') ?? '').slice(0, 1);
  return `${script}${terms}${words}${figures}`;
}

/** Equal for two labels that differ only in their figures. */
export function wordsOf(mask: string): string {
  return mask.slice(0, -1);
}

export function withOtherFigures(label: string): string {
  return label.replace(/\p{N}/gu, (digit) => (digit === '7' ? '8' : '7'));
}

/** A label of the same script and length in words, which matches nothing. */
export function standInFor(mask: string): string {
  const [script, terms] = mask;
  const codes = [...shortHash(mask)].map((digit) => parseInt(digit, 16));
  if (script === 'n') return codes.slice(0, 6).join('');
  const first = script === 'l' ? 'a' : 'б';
  const letters = codes.map((code) => String.fromCharCode(first.charCodeAt(0) + code)).join('');
  return Array.from({ length: Number(terms) || 1 }, (_, at) =>
    letters.slice(4 * at, 4 * at + 4),
  ).join(' ');
}
