/**
 * A pattern for any of some words. Spaced words match whole, so that "centered" is not red, and a
 * closing `*` stands for any ending. Chinese, Japanese and Korean match anywhere.
 */
export function words(spaced: string, unspaced = ''): RegExp {
  const whole = spaced.replaceAll('*|', '\\p{L}*|').replace(/\*$/, '\\p{L}*');
  return new RegExp(
    `(?<![\\p{sc=Latin}\\p{sc=Cyrillic}])(?:${whole})(?![\\p{sc=Latin}\\p{sc=Cyrillic}])${unspaced && `|${unspaced}`}`,
    'iu',
  );
}
