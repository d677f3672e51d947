/** For each name, the number that its pattern captures. */
export function figuresIn<Name extends string>(
  text: string,
  patterns: Record<Name, RegExp>,
): Partial<Record<Name, number>> {
  const figures: Partial<Record<Name, number>> = {};
  for (const name in patterns) {
    // Some locales write a decimal comma.
    const found = patterns[name].exec(text)?.[1]?.replace(',', '.');
    if (found) figures[name] = Number(found);
  }
  return figures;
}
