// Requests with marks, on the screens of fixtures.ts.
import { updatePin } from '../../src/core/draft/history';
import { elementMark } from '../../src/core/marks/marked-target';
import { elementAt, elementTree } from '../../src/core/screen/elements';
import { point, rect } from '../../src/core/screen/geometry';
import { canvasSize } from '../../src/core/screen/screen';
import { draftWith, screenFrom } from './fixtures';

/** Each of these gives a mark for a screen. */
export const element = (at) => (screen) => {
  const size = canvasSize(screen);
  return elementMark(elementAt(elementTree(screen.roots, size), point(...at)).node, size);
};
export const arrow = (from, to) => () => ({
  kind: 'arrow',
  from: point(...from),
  to: point(...to),
});
export const place = (box) => () => ({ kind: 'place', bounds: rect(...box) });
export const colour = (at, hex) => () => ({ kind: 'colour', at: point(...at), colour: hex });
export const wanted =
  (property, value, unit = 'dp') =>
  () => {
    const given =
      typeof value === 'number'
        ? { amount: value, unit }
        : { [property === 'wording' ? 'text' : 'colour']: value };
    return { kind: 'wanted', wanted: { property, ...given } };
  };

/** A screen on which a pixel is a dp. */
export function dpScreen(xml) {
  return { ...screenFrom(xml), densityDpi: 160 };
}

/** Gives a draft's last pin these marks. */
export function withMarks(draft, marks, more = {}) {
  const changes = { marks: marks.map((mark) => mark(draft.screen)), ...more };
  return updatePin(draft, draft.items.at(-1).draftItemId, changes);
}

/** A draft with one pin, which has no words. */
export function markedDraft(at, marks, screen = dpScreen()) {
  return withMarks(draftWith([[at, '']], screen), marks);
}

export function screenNote(comment, screen = dpScreen()) {
  const draft = draftWith([[[0, 0, 360, 640], comment]], screen);
  return withMarks(draft, [], { marks: undefined, wholeScreen: true, label: 'Whole screen' });
}
