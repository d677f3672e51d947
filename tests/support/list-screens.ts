import { hierarchy, node } from './fixtures';

const ROW_HEIGHT = 80;
const LIST_TOP = 80;
const LIST_BOTTOM = 560;

export function text(label, top, attributes = {}) {
  return node('TextView', [16, top, 200, top + 24], { text: label, ...attributes });
}

export function toolbar(title) {
  return node(
    'View',
    [0, 24, 360, 80],
    {},
    node('ImageButton', [0, 28, 48, 76], { 'content-desc': 'Back', clickable: true }),
    node('TextView', [56, 38, 200, 66], { text: title }),
    node('ImageButton', [312, 28, 360, 76], { 'content-desc': 'More options', clickable: true }),
  );
}

export function bottomBar(selected) {
  const tab = (label, at) =>
    node(
      'View',
      [120 * at, 584, 120 * at + 120, 640],
      { clickable: true, selected: label === selected },
      node('TextView', [120 * at + 30, 610, 120 * at + 90, 630], { text: label }),
    );
  return node('View', [0, 584, 360, 640], {}, ...['Home', 'Search', 'Profile'].map(tab));
}

/** @param rows a title each, or `[title, detail]`. The list shows six, each with a Delete button. */
export function list(rows, scrolledBy = 0) {
  const row = (entry, at) => {
    const [title, detail = 'In stock'] = [entry].flat();
    const top = LIST_TOP + at * ROW_HEIGHT - scrolledBy;
    if (top + ROW_HEIGHT <= LIST_TOP || top >= LIST_BOTTOM) return '';
    return node(
      'View',
      [0, top, 360, top + ROW_HEIGHT],
      { clickable: true },
      text(title, top + 12),
      node('TextView', [16, top + 44, 120, top + 62], { text: detail }),
      node('ImageButton', [300, top + 16, 348, top + 64], {
        'content-desc': 'Delete',
        clickable: true,
      }),
    );
  };
  return node('View', [0, LIST_TOP, 360, LIST_BOTTOM], { scrollable: true }, ...rows.map(row));
}

/** A point on the Delete button of the nth row on show. */
export function deleteAt(at) {
  return [324, LIST_TOP + at * ROW_HEIGHT + 40];
}

export function listXml(rows, scrolledBy) {
  return hierarchy(toolbar('Pantry'), list(rows, scrolledBy));
}

export const PANTRY =
  'Apples Bread Cheese Dates Eggs Flour Grapes Honey Ice Jam Kale Leeks Milk'.split(' ');
