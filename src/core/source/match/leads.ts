import { contains, areaOf } from '../../screen/geometry';
import { groupBy, minBy } from '../../lists';
import type { Point, SemanticsNode } from '../../schema/node';
import { isControl } from '../../screen/node';
import { callsOf, type Place } from '../index/graph';
import type { Call } from '../outline';
import type { Hit } from './hits';
import { descendantsOf, type Shown } from './labels';
import type { ScreenMatch } from './screen-match';
import { slotsFor } from './slots';
import type { Layouts, Site } from './steps';

/** A line that may be the one meant. */
export interface Lead {
  place: Place;
  line: number;
  call?: Call;
  score: number;
  /**
   * `label`: it writes the target's text or id. `control` and `group`: it makes the control, or the
   * mere container, around such a line. `position`: it lies where the target does.
   */
  basis: 'label' | 'control' | 'group' | 'position';
  hits: Hit[];
  /** How much of the rest of the screen speaks for it. */
  support: number;
}

/** What a perfect position is worth beside a label that the whole screen supports. */
const POSITION = 0.3;

/** Leads to one call add up where they rest on different evidence. */
function merged(leads: Lead[]): Lead[] {
  const keyOf = (lead: Lead): unknown => lead.call ?? `${lead.place.file.path}:${lead.line}`;
  const sorted = leads.toSorted((a, b) => b.score - a.score);
  return [...groupBy(sorted, keyOf).values()]
    .flatMap(([first, ...rest]) => {
      if (!first) return [];
      const evidence = ({ hits: [hit], basis }: Lead): unknown =>
        basis === 'label' ? hit?.mention.kind === 'id' : {};
      const more = [...groupBy([first, ...rest], evidence).values()]
        .slice(1)
        .flatMap((group) => group.slice(0, 1));
      const score = more.reduce((sum, lead) => sum + lead.score * 0.5, first.score);
      return [{ ...first, score, hits: [first, ...more].flatMap((lead) => lead.hits) }];
    })
    .sort((a, b) => b.score - a.score);
}

function labelLeads(shown: Shown, match: ScreenMatch): Lead[] {
  return match
    .hitsOf(shown)
    .slice(0, 30)
    .map(({ hit, score, support }) => {
      const { place, call, mention } = hit;
      return { place, line: mention.line, call, score, basis: 'label', hits: [hit], support };
    });
}

/**
 * A datum may be declared in many places, and is shown by one call whichever it came from. So that
 * call gains what the rival declarations take from each other.
 */
function positionLeads(shown: Shown, own: Lead[], match: ScreenMatch, layouts: Layouts): Lead[] {
  const data = own.filter(({ place, call }) => !place.unit.draws || !call).slice(1, 4);
  const worth = data.reduce((sum, { score }) => sum + score, POSITION);
  return slotsFor(shown, match, layouts).map(({ site, score }) => ({
    place: site.place,
    call: site.call,
    line: site.call.line,
    score: score * worth * match.priorOf(site.place.file.path),
    basis: 'position',
    hits: [],
    support: score,
  }));
}

/** The call that makes the container in which a lead's element lies. */
function containerOf(
  lead: Lead,
  { node, widget }: Shown,
  match: ScreenMatch,
  layouts: Layouts,
): Site | undefined {
  const view = node.rawProperties.className?.split('.').at(-1) ?? 'View';
  const is = (call: Call): boolean =>
    widget === 'other' || widget === 'button'
      ? (isControl(node) && call.clickable) ||
        (view !== 'View' && view !== 'Button' && call.name.endsWith(view))
      : call.widget === widget || (widget === 'toggle' && call.clickable);
  const isPlainGroup = widget === 'other' && !isControl(node);

  let { place, call: start, line } = lead;
  for (let level = 0; level < 4; level++) {
    const { calls } = place.file.outline;
    for (let call = start; call; call = calls[call.parent]) {
      // Only a component that was handed the label can have drawn the container around it.
      const component = layouts.graph.component(call, place);
      const drawsOne =
        component &&
        (level === 0 || call !== start) &&
        layouts.stepsOf(component).some((step) => is(step.call));
      if (is(call) || drawsOne || (isPlainGroup && call !== lead.call)) return { place, call };
    }
    // Views made in code are not nested in their parent's call.
    const before = callsOf(place).findLast(
      (call) => call.line <= line && call.name.endsWith(view) && is(call),
    );
    if (before && view !== 'View') return { place, call: before };

    const { name } = place.unit;
    const caller = minBy(place.usedBy, (user) => -match.presence(user));
    start = caller && callsOf(caller).find((call) => call.name === name);
    if (!caller || !start) break;
    [place, line] = [caller, start.line];
  }
  return undefined;
}

function innerLeads(shown: Shown, match: ScreenMatch, layouts: Layouts): Lead[] {
  const labelled = descendantsOf(shown).filter(({ labels }) => labels.length > 0);
  // The labels of a button inside a row lead to that button.
  const own = labelled.filter((inner) => {
    for (let above = inner.parent; above && above !== shown; above = above.parent) {
      if (isControl(above.node)) return false;
    }
    return !isControl(inner.node);
  });
  return (own.length > 0 ? own : labelled).slice(0, 4).flatMap((inner) => {
    const byLabel = labelLeads(inner, match);
    return merged([...byLabel, ...positionLeads(inner, byLabel, match, layouts)])
      .slice(0, 3)
      .map((lead): Lead => {
        const site = lead.place.unit.draws ? containerOf(lead, shown, match, layouts) : undefined;
        const basis =
          lead.basis === 'position' ? 'position' : isControl(shown.node) ? 'control' : 'group';
        return {
          ...lead,
          ...(site && { ...site, line: site.call.line }),
          basis,
          score: lead.score * 0.9,
        };
      });
  });
}

/** A click on a button's label means the line of that label. One beside it means the button's. */
export function focusOf(
  match: ScreenMatch,
  node: SemanticsNode,
  tap: Point | undefined,
): Shown | undefined {
  const selected = match.shown.find(
    (shown) =>
      shown.node.composeNodeId === node.composeNodeId && shown.node.rootIndex === node.rootIndex,
  );
  if (!selected || !tap || selected.widget === 'field') return selected;
  const under = descendantsOf(selected).filter(
    (inner) => inner.labels.length > 0 && contains(inner.node.boundsInWindow, tap),
  );
  return minBy(under, (inner) => areaOf(inner.node.boundsInWindow)) ?? selected;
}

/** Every line that may have made a node, best first. */
export function leadsFor(shown: Shown, match: ScreenMatch, layouts: Layouts): Lead[] {
  const own = labelLeads(shown, match);
  const hasText = shown.labels.some(({ channel }) => channel !== 'tag');
  const inner = hasText && own.length > 0 ? [] : innerLeads(shown, match, layouts);
  const byId = own.some(
    ({ hits }) => hits[0]?.mention.kind === 'id' || hits[0]?.mention.channel === 'tag',
  );
  return merged([
    ...own,
    ...inner.map((lead) => (byId ? { ...lead, score: lead.score * 0.4 } : lead)),
    ...positionLeads(shown, own, match, layouts),
  ]);
}
