import { expect, it } from 'vitest';
import { hierarchy, node, screenFrom } from '../../../tests/support/fixtures';
import { rect } from '../screen/geometry';
import { coverScreen } from './cover';

const row = (name, top) =>
  node(
    'View',
    [0, top, 360, top + 60],
    { clickable: true },
    node('ImageView', [8, top + 8, 52, top + 52], { 'content-desc': `Photo of ${name}` }),
    node('TextView', [80, top + 16, 240, top + 44], { text: name }),
  );

it("takes a covered name out of its row's descriptions, and leaves the other rows", () => {
  const screen = screenFrom(hierarchy(row('Ada Lovelace', 100), row('Alan Turing', 160)));
  const stored = JSON.stringify(coverScreen(screen, [rect(80, 116, 240, 144)]));
  expect(stored).not.toContain('Ada');
  expect(stored).toContain('Photo of Alan Turing');
});
