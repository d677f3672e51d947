import { distinct, present } from '../../../lists';
import type { Marked, Wanted } from '../../../schema/mark';
import { marksOf } from '../../../schema/marks-of';
import type { Rect } from '../../../schema/node';
import type { PropertyKind } from '../../../schema/property';
import { sizeOf } from '../../../screen/geometry';
import type { Facet, Side } from '../elements/element';
import { GUESS, type Intent } from './intents';
import type { Request } from './request';

export type MarkedBox = Pick<Marked, 'marks'> & { bounds: Rect };

const KINDS: Record<Wanted['property'], PropertyKind> = {
  wording: 'wording',
  width: 'size',
  height: 'size',
  gap: 'gap',
  'text-colour': 'text-colour',
  background: 'background',
};

/** A wanted value outweighs any words, a drag is as plain as one word, and a second element only hints. */
const SCORES = { wanted: 20, dragged: 4, paired: 2 * GUESS };

function resizedSides({ marks, bounds }: MarkedBox): ('width' | 'height')[] {
  const [place] = marksOf({ marks }, 'place');
  const sides = ['width', 'height'] as const;
  return sides.filter((side) => place && sizeOf(place.bounds)[side] !== sizeOf(bounds)[side]);
}

/** The side on which the first further element lies, or the one that pushes a dragged element. */
function sideOf({ marks, bounds }: MarkedBox): Side | false {
  const [other] = marksOf({ marks }, 'element').map((mark) => mark.bounds);
  if (other) {
    if (other.top >= bounds.bottom) return 'bottom';
    if (other.bottom <= bounds.top) return 'top';
    return other.left >= bounds.right ? 'end' : other.right <= bounds.left && 'start';
  }
  const [place] = marksOf({ marks }, 'place').map((mark) => mark.bounds);
  if (!place) return false;
  return Math.abs(place.top - bounds.top) > Math.abs(place.left - bounds.left) ? 'top' : 'start';
}

/** A request with the sides and facets that its marks point to, where its words name none. */
export function requestWithMarks(request: Request, target: MarkedBox): Request {
  const wanted = marksOf(target, 'wanted').map(({ wanted: { property } }) => property);
  const facets = present<Facet>([
    ...wanted.map((property) => (property === 'width' || property === 'height') && property),
    ...resizedSides(target),
  ]);
  const sides =
    wanted.includes('gap') || request.sides.length === 0 ? present([sideOf(target)]) : [];
  return {
    ...request,
    facets: distinct([...facets, ...request.facets]),
    sides: sides.length > 0 ? sides : request.sides,
  };
}

/** The properties that a request's words and marks are about, the likeliest first. */
export function intentsWithMarks(byWords: Intent[], target: MarkedBox): Intent[] {
  const all = present<Intent>([
    ...marksOf(target, 'wanted').map(({ wanted }) => ({
      kind: KINDS[wanted.property],
      score: SCORES.wanted,
    })),
    ...byWords,
    marksOf(target, 'place').length > 0 && {
      kind: resizedSides(target).length > 0 ? 'size' : 'gap',
      score: SCORES.dragged,
    },
    marksOf(target, 'element').length === 1 && { kind: 'gap', score: SCORES.paired },
  ]).sort((a, b) => b.score - a.score);
  return all.filter((intent) => all.find(({ kind }) => kind === intent.kind) === intent);
}
