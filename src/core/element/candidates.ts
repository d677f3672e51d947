import type { LayoutElement } from './layout-elements';
import type { MatchState } from './match-state';

/** A key that more elements have, or a neighbour further off, proposes nothing. This bounds the cost. */
const REACH = 6;
const RARE_TERM = 3;

/** The free elements after that a free element before is compared with. */
export function candidatesFor(state: MatchState, element: LayoutElement): Set<LayoutElement> {
  const { after } = state.screens;
  const found = new Set<LayoutElement>();
  const add = (elements: (LayoutElement | undefined)[], most = Infinity): void => {
    if (elements.length > most) return;
    for (const each of elements) if (each && !state.partner(each)) found.add(each);
  };
  const addAround = (inner: LayoutElement | undefined, levels: number): void => {
    for (let at = inner, left = levels; at && left >= 0; at = at.parent, left--) add([at]);
  };

  add(after.byId.get(element.id), REACH);
  add(after.byName.get(element.name), REACH);
  for (const label of element.labels) add(after.byLabel.get(label), REACH);
  for (const term of element.idTerms) add(after.byIdTerm.get(term), RARE_TERM);
  for (const term of element.terms) {
    const containers = after.byTerm.get(term);
    if (containers.length > RARE_TERM) continue;
    for (const container of containers)
      addAround(container, element.labels.length > 0 && !element.control ? 0 : 3);
  }

  const contents = state.before.contents(element);
  for (const inner of [contents[0], contents.at(-1)]) addAround(state.partner(inner), REACH);

  const container = state.partner(state.before.container(element));
  const previous = state.partner(state.before.previous(element));
  const next = state.partner(state.before.next(element));
  const caption = state.partner(state.screens.before.captions[element.index]);
  const start = previous?.end ?? container?.index ?? 0;
  const following = state.after.unmatchedFrom(start, REACH);
  add(following);
  add(state.after.unmatchedFrom(next?.index ?? container?.end ?? 0, -REACH));
  if (caption) add([-2, 2].flatMap((count) => state.after.unmatchedFrom(caption.index, count)));
  const rank = state.before.gap(element)?.rank ?? 0;
  add(following.map((each) => state.after.gap(each)?.gap.elements[rank]));
  return found;
}
