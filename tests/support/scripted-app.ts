// An app for the simulated phone, from data. Give it to `android.desktop.install`.
import {
  button,
  chip,
  iconButton,
  ICONS,
  label,
  textField,
  topBar,
} from '../../src/adb/simulator/kit';

const GAP = 12;
const DIALOG = [24, 240, 312, 300];

/**
 * `screens` maps each name to `{ title, elements, activity, owner, loads, dialog }`, or to a function
 * that returns that and is called each time the screen is drawn. The first is the launch screen.
 * `links` maps the start of a URI to a screen's name.
 *
 * Elements stand under each other, unless they have a `box` (or, for a field, text or icon, a `y`) in dp:
 *   { text }  { button }  { row, detail }  { icon: description }  { toggle }
 *   { field: hint, value, password }  { list: elements, height }  { gap: dp }
 * Any may have `id` (for `desktop.hits`), `tag` (its resource id), `to` and `longTo` (a screen's
 * name, or 'back'), and `onTap`.
 */
export function scriptedApp({ packageName = 'com.example.scripted', screens, links = {} }) {
  const linkedName = (link) => Object.entries(links).find(([uri]) => link.startsWith(uri))?.[1];

  function start(navigator) {
    const go = (name) => (name === 'back' ? navigator.back() : navigator.open(pageOf(name)));

    function pageOf(name) {
      const read = () => (typeof screens[name] === 'function' ? screens[name]() : screens[name]);
      const { activity, owner, loads, dialog } = read();
      const states = new Map();
      const stateOf = (key, initial) => states.get(key) ?? states.set(key, initial).get(key);
      const [left, width] = dialog ? [40, 280] : [16, 328];

      function widgetOf(element, y) {
        const { text, row, detail, icon, toggle, field, list, gap, value = '', password } = element;
        const box = (height) => element.box ?? [left, y, width, height];
        const onTap = () => {
          element.onTap?.();
          if (element.to) go(element.to);
        };
        if (gap) return { box: box(gap) };
        if (text) return { ...label(text, left, y, 15), ...(element.to && { onTap }) };
        if (icon) return iconButton(ICONS.plus, icon, element.box?.[0] ?? left, y, onTap);
        if (field) return textField(field, y, stateOf(field, { value, password }));
        if (list)
          return { box: box(element.height ?? 776 - y), scrolls: true, children: stacked(list, y) };
        if (toggle) {
          const state = stateOf(toggle, { on: false });
          return chip(toggle, box(48), state.on, () => (state.on = !state.on));
        }
        if (!row) return button(element.button, box(48), onTap);
        const children = [label(row, left + 12, y + 8, 16)];
        if (detail) children.push(label(detail, left + 12, y + 34, 13));
        return { box: box(60), fill: '#fff', onTap, children };
      }

      function stacked(elements, top) {
        let y = top;
        return elements.map((element) => {
          const { id, tag, longTo } = element;
          const placed = element.box?.[1] ?? element.y;
          const widget = widgetOf(element, placed ?? y);
          if (placed === undefined) y += widget.box[3] + GAP;
          return { ...widget, id, tag, onLongPress: longTo && (() => go(longTo)) };
        });
      }

      function widgets() {
        const { title = name, elements } = read();
        if (dialog) return stacked([{ text: title }, ...elements], DIALOG[1] + 24);
        const [back, heading] = topBar(navigator, title);
        const bar =
          name === Object.keys(screens)[0] ? [heading] : [{ ...back, id: 'back' }, heading];
        return [...bar, ...stacked(elements, 104)];
      }

      return { name, activity, owner, loads, dialog: dialog && DIALOG, widgets };
    }

    return { first: pageOf(Object.keys(screens)[0]), linked: (link) => pageOf(linkedName(link)) };
  }

  return { packageName, name: 'Scripted', takes: (link) => Boolean(linkedName(link)), start };
}
