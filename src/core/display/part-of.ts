import type { Screen } from '../schema/screen';
import { allNodes, labelsOf } from '../screen/node';

/** A back arrow and a title are on many screens. */
const LEAST_LABELS = 3;

function labelsOn({ roots }: Screen): Set<string> {
  return new Set(allNodes(roots).flatMap(labelsOf));
}

/**
 * Whether a capture shows nothing but labels of this screen. In landscape or with large text, too
 * little of a screen may be in view to know it in any other way.
 */
export function showsPartOf(screen: Screen, capture: Screen): boolean {
  const known = labelsOn(screen);
  const shown = [...labelsOn(capture)];
  return (
    screen.activityName === capture.activityName &&
    shown.length >= LEAST_LABELS &&
    shown.every((label) => known.has(label))
  );
}
