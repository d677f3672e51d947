import { expect, it } from 'vitest';
import { hierarchy, node } from './fixtures';
import { locate } from './projects';

const ROW = 20;

/**
 * Lays a screen out as rows. A row is a text, or `{ text, desc, id, view, children, ...attributes }`.
 * One with `from` is a case: the line that shows it has that code in it. `sure` says whether it is HIGH.
 */
function layOut(rows) {
  const cases = [];
  let top = 0;
  function build(row) {
    const { view, desc, id, from, sure, children, ...rest } =
      typeof row === 'string' ? { text: row } : row;
    const start = top;
    const inner = children?.map(build) ?? [];
    if (!children) top += ROW;
    const name = rest.text ?? desc ?? id ?? view;
    if (from) cases.push({ name, from, sure, at: [children ? 340 : 100, start + ROW / 2] });
    const attributes = {
      ...rest,
      ...(desc && { 'content-desc': desc.replaceAll('\n', '&#10;') }),
      ...(id && { 'resource-id': id.includes(':') ? id : `com.example.notes:id/${id}` }),
    };
    const bounds = [0, start, children ? 360 : 300, top];
    return node(view ?? (rest.text ? 'TextView' : 'View'), bounds, attributes, ...inner);
  }
  return { xml: hierarchy(...rows.map(build)), cases };
}

/** One test for each labelled row of a screen. */
export function labelledScreen(files, rows) {
  const { xml, cases } = layOut(rows);
  it.each(cases)('finds $name at $from', async ({ at, from, sure }) => {
    const { text, first } = await locate(files, xml, at);
    expect(text).toContain(from);
    if (sure !== undefined) expect(first.confidence === 'HIGH').toBe(sure);
  });
}

export function stringsXml(rows, more = '') {
  const strings = Object.entries(rows).map(
    ([name, text]) => `<string name="${name}">${text}</string>`,
  );
  return `<resources>\n${strings.join('\n')}\n${more}\n</resources>`;
}
