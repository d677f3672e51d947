import { distinct } from '../lists';

/** A paragraph is known by its beginning, and the cost of a comparison stays bounded. */
const MAX_LABEL = 200;
const MAX_TERMS = 48;
/** Stands in for stemming, in any language that inflects at the end of a word. */
const STEM = 5;
/** A number, one character of a script without spaces, a word, or a symbol. */
const TERM =
  /\p{N}+|[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Hangul}\p{sc=Thai}]|[\p{L}\p{M}]+|\p{So}/gu;

/** A label without the differences that a theme or a proofreader makes. */
export function plain(label: string): string {
  const text = label
    .slice(0, MAX_LABEL)
    .normalize('NFKC')
    .toLowerCase()
    .replace(/\s+/g, ' ')
    .trim();
  return text.replace(/[ .:!?]+$/, '') || text;
}

export function termsOf(text: string): string[] {
  const stem = (term: string): string =>
    /\d/.test(term) ? term : term.replace(/(?<=...)s$/, '').slice(0, STEM);
  return distinct((text.match(TERM) ?? []).map(stem)).slice(0, MAX_TERMS);
}

export function termsOfId(id: string): string[] {
  return termsOf(id.replace(/(\p{Ll})(\p{Lu})/gu, '$1 $2').toLowerCase());
}

/**
 * From 0 to 1: the share of terms in common, a rare one counting most. So "Track 3" and "Track 13"
 * are unlike in a list of tracks.
 */
export function likeness(a: string[], b: string[], weightOf: (term: string) => number): number {
  let [shared, total] = [0, 0];
  for (const term of a) {
    const weight = weightOf(term);
    total += weight;
    if (b.includes(term)) shared += 2 * weight;
  }
  if (shared === 0) return 0;
  for (const term of b) total += weightOf(term);
  return shared / total;
}

/** Whether a label is more than a figure with its unit, such as "5", "33%" or "12 km". */
export function hasWords(label: string): boolean {
  return /\p{L}/u.test(label) && !/^\P{L}*\p{N}\P{L}*\p{L}{1,2}$/u.test(label);
}
