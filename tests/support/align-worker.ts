import { alignScreens } from '../../src/core/element/refind';
import { rect } from '../../src/core/screen/geometry';
import { rootsOf } from '../../src/core/screen/roots';
import { blankScreen } from '../../src/core/screen/screen';

const view = (className, box, attributes = {}, children = []) => ({
  className: `android.widget.${className}`,
  bounds: rect(...box),
  attributes,
  children,
});
const text = (label, top, left = 16) =>
  view('TextView', [left, top, left + 120, top + 24], { text: label });
const toggle = (top) =>
  view('Switch', [300, top, 348, top + 40], { checkable: 'true', clickable: 'true' });
const row = (title, top) =>
  view('LinearLayout', [0, top, 360, top + 60], { clickable: 'true' }, [
    view('ImageView', [0, top, 16, top + 16]),
    text(title, top + 4),
    text('In stock', top + 32),
    toggle(top + 10),
  ]);

/** The later screen loses every 20th entry, and has every 7th reworded. */
function titles(count, later) {
  return Array.from(
    { length: count },
    (_, n) => `Product ${n}${later && n % 7 === 3 ? ' new' : ''}`,
  ).filter((_, n) => !later || n % 20 !== 10);
}

/** Each gives the entries of a list with about that many nodes, 60 pixels for every 5. */
const SHAPES = {
  'distinct rows': (nodes, later) => titles(nodes / 5, later).map((title, n) => row(title, 60 * n)),
  'identical rows': (nodes) => Array.from({ length: nodes / 5 }, (_, n) => row('Untitled', 60 * n)),
  'identical rows, one removed': (nodes, later) =>
    SHAPES['identical rows'](nodes).slice(0, later ? -1 : undefined),
  'flat siblings': (nodes, later) =>
    titles(nodes / 2, later).flatMap((title, n) => [text(title, 48 * n), toggle(48 * n)]),
  'unrelated rows': (nodes, later) =>
    Array.from({ length: nodes / 5 }, (_, n) => row(`Product ${n + (later ? nodes : 0)}`, 60 * n)),
};

function screenOf(shape, nodes, later) {
  const entries = SHAPES[shape](nodes, later);
  const bottom = entries.at(-1).bounds.bottom;
  const list = view('ListView', [0, 0, 360, bottom], { scrollable: 'true' }, entries);
  // A clock that moved on, so that the two screens are never simply equal.
  const clock = text(later ? '10:01' : '10:00', bottom);
  const window = view('FrameLayout', [0, 0, 360, bottom + 24], {}, [list, clock]);
  return { ...blankScreen('bench', 0, 'file'), roots: rootsOf({ rotation: 0, windows: [window] }) };
}

/** Milliseconds for one alignment. Small ones are repeated, so that both sizes run about as long. */
function time([before, after], repeats) {
  const start = performance.now();
  for (let count = 0; count < repeats; count++) alignScreens(before, after);
  return (performance.now() - start) / repeats;
}

self.onmessage = ({ data: runs }) => {
  const results = Object.keys(SHAPES).map((shape) => {
    const [small, large] = [500, 5000].map((nodes) =>
      [false, true].map((later) => screenOf(shape, nodes, later)),
    );
    const matched = alignScreens(...large).matching.matches.size;
    const times = Array.from({ length: runs }, () => [time(small, 10), time(large, 1)]);
    return { shape, matched, times };
  });
  self.postMessage(results);
};
