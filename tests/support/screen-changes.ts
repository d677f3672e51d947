import { parseDump } from '../../src/core/screen/dump';
import { walkDump } from './walk-dump';
import { areaOf, intersection, rect } from '../../src/core/screen/geometry';
import { rootsOf } from '../../src/core/screen/roots';
import { blankScreen } from '../../src/core/screen/screen';

/** Numbers from 0 to 1 that depend only on the seed. */
export function seeded(seed) {
  let state = seed;
  return () => {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
    return (Math.imul(state ^ (state >>> 15), 2246822519) >>> 0) / 2 ** 32;
  };
}

/** A dump whose nodes carry a `mark`, which a change keeps and the product never sees. */
export function markedDump(xml) {
  const dump = parseDump(xml);
  [...walkDump(dump.windows)].forEach((node, mark) => (node.mark = mark));
  return dump;
}

/** The dump as a screen, and the mark of each `composeNodeId`. */
export function screenOf(dump) {
  const marks = [undefined, ...[...walkDump(dump.windows)].map((node) => node.mark)];
  return { screen: { ...blankScreen('seeded', 0, 'file'), roots: rootsOf(dump) }, marks };
}

const all = (dump) => [...walkDump(dump.windows)];
const pick = (values, random) => values[Math.floor(random() * values.length)];
const heightOf = ({ bounds }) => bounds.bottom - bounds.top;
const isText = (node) => node.className.endsWith('TextView') && node.attributes.text;

function words(random) {
  const word = () => Array.from({ length: 6 }, () => pick('bdfgklmnprstaeiou', random)).join('');
  return `${word()} ${word()}`;
}

function shift(node, by) {
  for (const { bounds } of walkDump([node])) {
    bounds.top += by;
    bounds.bottom += by;
  }
}

/** A text, control or card with siblings, and no larger than a third of the window. */
function pickEntry(dump, random) {
  const limit = heightOf(dump.windows[0]) / 3;
  const entries = all(dump).flatMap((parent) =>
    parent.children
      .filter((node) => parent.children.length > 2 && heightOf(node) < limit)
      .filter((node) => isText(node) || node.children.length > 0)
      .map((node) => ({ parent, node })),
  );
  return pick(entries, random);
}

function below(parent, node) {
  return parent.children.filter((other) => other.bounds.top >= node.bounds.bottom);
}

/** A dump leaves out what is beyond a list's edge, and cuts what crosses it. */
function clip(node) {
  for (const child of node.children) child.bounds = intersection(child.bounds, node.bounds);
  node.children = node.children.filter((child) => areaOf(child.bounds) > 0);
  node.children.forEach(clip);
}

function tallestList(dump) {
  return all(dump)
    .filter((node) => node.attributes.scrollable === 'true' && node.children.length > 2)
    .find((node) => heightOf(node) > heightOf(dump.windows[0]) / 2);
}

/** Each changes the dump in place. `scroll` changes the earlier one too, and needs a list. */
export const CHANGES = {
  reword(dump, random) {
    for (let count = 0; count < 2; count++) {
      const node = pick(all(dump).filter(isText), random);
      node.attributes.text = count ? `${node.attributes.text} ${words(random)}` : words(random);
      node.bounds.right += Math.round((node.bounds.right - node.bounds.left) * (random() - 0.4));
    }
  },

  'class change'(dump, random) {
    for (let count = 0; count < 3; count++) {
      const named = all(dump).filter((node) => isText(node) || node.attributes['content-desc']);
      const node = pick(named, random);
      node.className = `android.widget.${isText(node) ? 'Button' : 'ImageView'}`;
    }
  },

  wrap(dump, random) {
    const { parent, node } = pickEntry(dump, random);
    const at = parent.children.indexOf(node);
    const children = parent.children.slice(at, at + 3);
    const edge = (pickEdge, side) => pickEdge(...children.map((child) => child.bounds[side]));
    const [left, top] = ['left', 'top'].map((side) => edge(Math.min, side) - 4);
    const [right, bottom] = ['right', 'bottom'].map((side) => edge(Math.max, side) + 4);
    const bounds = rect(left, top, right, bottom);
    const card = { className: 'android.view.View', attributes: {}, bounds, children };
    parent.children.splice(at, children.length, card);
  },

  insert(dump, random) {
    const { parent, node } = pickEntry(dump, random);
    const copy = structuredClone(node);
    for (const each of walkDump([copy])) {
      each.mark = undefined;
      if (isText(each)) each.attributes.text = words(random);
    }
    for (const other of below(parent, node)) shift(other, heightOf(node));
    shift(copy, heightOf(node));
    parent.children.splice(parent.children.indexOf(node) + 1, 0, copy);
  },

  delete(dump, random) {
    const { parent, node } = pickEntry(dump, random);
    for (const other of below(parent, node)) shift(other, -heightOf(node));
    parent.children.splice(parent.children.indexOf(node), 1);
  },

  /** Shortens the list on both screens, so that real rows leave it and real rows enter. */
  scroll(dump, random, earlier) {
    const [was, now] = [earlier, dump].map(tallestList);
    if (!was || !now) return;
    const cut = Math.round(heightOf(was) * 0.4);
    const by = Math.round(cut * (0.3 + 0.7 * random()));
    for (const child of now.children) shift(child, -by);
    for (const list of [was, now]) {
      list.bounds.bottom -= cut;
      clip(list);
    }
  },

  /** Wide things stretch, narrow ones keep to their nearer edge, and lists show fewer rows. */
  rotate(dump) {
    const { right: width, bottom: height } = dump.windows[0].bounds;
    const turn = (node, from, to) => {
      const old = { ...node.bounds };
      const wide = old.right - old.left > (from.right - from.left) * 0.7;
      const [lead, trail] = [old.left - from.left, from.right - old.right];
      const slack = to.right - to.left - (from.right - from.left);
      const side = Math.abs(lead - trail) < 10 ? 0.5 : Number(trail < lead);
      node.bounds.left = Math.round(to.left + lead + (wide ? 0 : slack * side));
      node.bounds.right = Math.round(to.right - trail - (wide ? 0 : slack * (1 - side)));
      for (const child of node.children) turn(child, old, node.bounds);
    };
    turn(dump.windows[0], rect(0, 0, width, height), rect(0, 0, height, width));
    const list = tallestList(dump);
    if (!list) return;
    list.bounds.bottom = Math.max(width, list.bounds.top + 200);
    clip(list);
  },

  combined(dump, random, earlier) {
    for (const name of ['scroll', 'reword', 'class change', 'insert', 'wrap', 'delete']) {
      CHANGES[name](dump, random, earlier);
    }
  },
};
