import { expect, it } from 'vitest';
import { locate } from './projects';

/** The code of each line of one property, best first, and the first edit surface's. */
export async function propertyLines(files, rows, at, kind, comment = 'x') {
  const { properties, surfaces } = await locate(files, rows, at, { comment });
  const lines = properties[kind].map((each) => ({
    ...each,
    code: files[each.repoFile].split('\n')[each.line - 1].trim(),
  }));
  return { lines, surface: surfaces[0]?.text };
}

/** Each case is a request, its tap, the property that it is about, and a piece of the line to edit. */
export function itLeadsToTheLine(files, rows, cases) {
  it.each(cases)('leads "%s" to its line', async (comment, at, kind, code) => {
    const { lines, surface } = await propertyLines(files, rows, at, kind, comment);
    expect(lines[0]?.code).toContain(code);
    expect(surface).toContain(code);
  });
}
