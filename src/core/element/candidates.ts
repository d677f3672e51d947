import type { Part } from './parts';
import type { Round } from './round';

/** A key that more parts have, or a neighbour further off, proposes nothing. This bounds the cost. */
const REACH = 6;
const RARE_TERM = 3;

/** The free parts after that a free part before is compared with. */
export function candidatesFor(round: Round, part: Part): Set<Part> {
  const { after } = round.screens;
  const found = new Set<Part>();
  const add = (parts: (Part | undefined)[], most = Infinity): void => {
    if (parts.length > most) return;
    for (const each of parts) if (each && !round.partner(each)) found.add(each);
  };
  const addAround = (inner: Part | undefined, levels: number): void => {
    for (let at = inner, left = levels; at && left >= 0; at = at.parent, left--) add([at]);
  };

  add(after.byId.get(part.id), REACH);
  add(after.byName.get(part.name), REACH);
  for (const label of part.labels) add(after.byLabel.get(label), REACH);
  for (const term of part.idTerms) add(after.byIdTerm.get(term), RARE_TERM);
  for (const term of part.terms) {
    const holders = after.byTerm.get(term);
    if (holders.length > RARE_TERM) continue;
    for (const holder of holders)
      addAround(holder, part.labels.length > 0 && !part.control ? 0 : 3);
  }

  const contents = round.before.contents(part);
  for (const inner of [contents[0], contents.at(-1)]) addAround(round.partner(inner), REACH);

  const holder = round.partner(round.before.holder(part));
  const previous = round.partner(round.before.previous(part));
  const next = round.partner(round.before.next(part));
  const caption = round.partner(round.screens.before.captions[part.index]);
  const start = previous?.end ?? holder?.index ?? 0;
  const following = round.after.unmatchedFrom(start, REACH);
  add(following);
  add(round.after.unmatchedFrom(next?.index ?? holder?.end ?? 0, -REACH));
  if (caption) add([-2, 2].flatMap((count) => round.after.unmatchedFrom(caption.index, count)));
  const rank = round.before.gap(part)?.rank ?? 0;
  add(following.map((each) => round.after.gap(each)?.gap.parts[rank]));
  return found;
}
