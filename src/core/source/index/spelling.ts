import { ANY, NUMBER } from '../syntax/outline';

export interface Template {
  /** The fixed parts, folded, with a hole between each two. */
  parts: string[];
  numeric: boolean[];
  longest: string;
}

const HOLES = new RegExp(`[${ANY}${NUMBER}]+`, 'g');
const SPACES = /[\s\u200b-\u200f\u202a-\u202e\u2066-\u2069]+/g;
// eslint-disable-next-line no-control-regex -- holes are control characters
const PUNCTUATION = /[\x00-/:-@[-`{-\xbf\u2000-\u206f\u3000-\u3002\uff01-\uff0f\uff1a-\uff1f]+/g;

function lowerCase(text: string): string {
  if (!/[\u00c0-\u1fff]|\u3099|\u309a/.test(text)) return text.toLowerCase();
  // Upper case turns ß into SS, and changes the accents of Greek and the dots of Turkish.
  return text
    .toUpperCase()
    .normalize('NFD')
    .replace(/[\u0300-\u036f]/g, '')
    .normalize()
    .toLowerCase();
}

/** Letter case and spacing are the theme's business, and direction marks are invisible. */
export function fold(text: string): string {
  return lowerCase(text.replace(SPACES, ' ').trim());
}

/** What is left of a text however it is set: its letters and digits, in lower case. */
export function lettersOf(text: string): string {
  return lowerCase(text.replace(PUNCTUATION, '')) || text.trim();
}

/** Generators turn the key `sign_in` into the member `signIn`. */
export function nameKey(name: string): string {
  return (/[_.-]/.test(name) ? name.replace(/[_.-]/g, '') : name).toLowerCase();
}

export function hasHoles(text: string): boolean {
  return text.includes(ANY) || text.includes(NUMBER);
}

function longestOf(parts: string[]): string {
  return parts.reduce((a, b) => (b.length > a.length ? b : a));
}

export function longestPart(written: string): string {
  return longestOf(fold(written).split(HOLES));
}

export function templateOf(written: string): Template {
  const text = fold(written);
  const parts = text.split(HOLES);
  const longest = longestOf(parts);
  return { parts, longest, numeric: (text.match(HOLES) ?? []).map((hole) => !hole.includes(ANY)) };
}
