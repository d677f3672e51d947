/** Unicode classes and case folding would make these patterns ten times as slow to compile. */
const LETTER = '[a-zß-ÿāığşḁ-ỹа-яё]';

/**
 * A pattern for any of some words in a lower-case text. Spaced words match whole, so that "centered"
 * is not red, and a closing `*` stands for any ending. Unspaced ones match anywhere.
 */
export function words(spaced: string, unspaced = ''): RegExp {
  const whole = spaced.replace(/\*(?=\||$)/g, `${LETTER}*`);
  return new RegExp(`(?<!${LETTER})(?:${whole})(?!${LETTER})${unspaced && `|${unspaced}`}`);
}
