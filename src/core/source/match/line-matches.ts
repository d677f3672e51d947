import { groupBy, minBy } from '../../lists';
import { isControl } from '../../screen/node';
import { callsOf, type SourceUnit } from '../index/graph';
import type { Call } from '../syntax/outline';
import { kindFit, viewOf } from './fit';
import { information, type Hit } from './hits';
import { descendantsOf, type ScreenNode } from './screen-nodes';
import type { ScreenMatch } from './screen-match';
import { Slots } from './slots';
import type { Layouts, CallSite } from './elements';

/** A line that may be the one meant. */
export interface LineMatch {
  unit: SourceUnit;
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

/** Whether a lead is an element, and not a datum that some element shows. */
export function isDrawn({ call, unit }: LineMatch, layouts: Layouts): boolean {
  if (!call || !unit.draws) return false;
  return (
    call.widget !== 'other' || call.clickable || layouts.graph.component(call, unit) !== undefined
  );
}

/** Leads to one call add up where they rest on different evidence. */
function merged(leads: LineMatch[]): LineMatch[] {
  const keyOf = (lead: LineMatch): unknown => lead.call ?? `${lead.unit.file.path}:${lead.line}`;
  const evidenceOf = ({ hits: [hit], basis }: LineMatch): unknown =>
    basis === 'label' ? hit?.byTag : {};
  const sorted = leads.toSorted((a, b) => b.score - a.score);
  return [...groupBy(sorted, keyOf).values()]
    .flatMap((group) => {
      const [first, ...more] = [...groupBy(group, evidenceOf).values()].flatMap((alike) =>
        alike.slice(0, 1),
      );
      if (!first) return [];
      const score = more.reduce((sum, lead) => sum + lead.score * 0.5, first.score);
      return [{ ...first, score, hits: [first, ...more].flatMap((lead) => lead.hits) }];
    })
    .sort((a, b) => b.score - a.score);
}

/** Every line that may have made a node. */
export class LineMatcher {
  readonly #slots: Slots;
  readonly #found = new Map<ScreenNode, LineMatch[]>();

  constructor(
    readonly match: ScreenMatch,
    readonly layouts: Layouts,
  ) {
    this.#slots = new Slots(match, layouts);
  }

  /** Best first. */
  of(shown: ScreenNode): LineMatch[] {
    let leads = this.#found.get(shown);
    if (!leads) {
      const own = this.#byLabel(shown);
      const hasText = shown.labels.some(({ channel }) => channel !== 'tag');
      const byId = own.some(
        ({ hits: [hit] }) => hit?.mention.kind === 'id' || hit?.mention.channel === 'tag',
      );
      const inner = hasText && own.length > 0 ? [] : this.#byContent(shown, byId ? 0.36 : 0.9);
      const placed = inner.some(({ basis, score }) => basis === 'control' && score > 2 * POSITION);
      leads = merged([
        ...this.#atCallers([...own, ...inner]),
        ...(placed ? [] : this.#byPosition(shown, own)),
      ]);
      this.#found.set(shown, leads);
    }
    return leads;
  }

  /** A tag inside a shared component marks every use of it. The call that gives the text is this one. */
  #atCallers(leads: LineMatch[]): LineMatch[] {
    const tagged = leads.filter(({ basis, hits: [hit] }) => basis === 'label' && hit?.byTag);
    return leads.map((lead) => {
      const component =
        lead.call &&
        lead.basis !== 'position' &&
        this.layouts.graph.component(lead.call, lead.unit);
      const inside = tagged.find(({ unit }) => unit === component);
      return inside && lead.hits[0]?.byTag === false
        ? { ...lead, score: lead.score + inside.score }
        : lead;
    });
  }

  #byLabel(shown: ScreenNode): LineMatch[] {
    return this.match
      .hitsOf(shown)
      .slice(0, 30)
      .map(({ hit, score, support }) => {
        const { unit, call, mention } = hit;
        return { unit, line: mention.line, call, score, basis: 'label', hits: [hit], support };
      });
  }

  #byPosition(shown: ScreenNode, own: LineMatch[]): LineMatch[] {
    const [best] = own;
    if (best && isDrawn(best, this.layouts) && best.score > 1.5 * POSITION) return [];
    // A datum may be declared in many places, and is shown by one call whichever it came from. So
    // that call gains what the rival declarations take from each other.
    const rivals = own.filter(({ unit, call }) => !unit.draws || !call).slice(1, 4);
    // A long text that the source holds word for word is no coincidence, wherever it stands.
    const literal = own.find(
      ({ hits: [hit] }) => hit?.how === 'exact' && hit.quality > 0.8 && !hit.byTag,
    );
    const told = literal ? information(shown.labels.at(-1)?.text ?? '') : 0;
    const worth = rivals.reduce(
      (sum, { score }) => sum + score,
      POSITION / Math.max(1, told / 6) ** 1.5,
    );
    // A guess from the kind alone never beats a call that draws this very text.
    const ceiling = literal && isDrawn(literal, this.layouts) ? 0.6 * literal.score : Infinity;
    return this.#slots.of(shown).map(({ site: { unit, call }, score, anchored }) => ({
      unit,
      call,
      line: call.line,
      score: Math.min(
        score * worth * this.match.priorOf(unit.file.path),
        anchored ? Infinity : ceiling,
      ),
      basis: 'position',
      hits: [],
      support: score,
    }));
  }

  /** A container is found through the labels in it. */
  #byContent(shown: ScreenNode, weight: number): LineMatch[] {
    const labelled = descendantsOf(shown).filter(({ labels }) => labels.length > 0);
    // The labels of a button inside a row lead to that button.
    const own = labelled.filter(
      ({ control, node }) => !isControl(node) && (control === shown || control === shown.control),
    );
    return (own.length > 0 ? own : labelled).slice(0, 4).flatMap((inner) => {
      const byLabel = this.#byLabel(inner);
      const telling = Math.min(
        1,
        0.2 + information(inner.labels.map(({ text }) => text).join('')) / 4,
      );
      return merged([...byLabel, ...this.#byPosition(inner, byLabel)])
        .slice(0, 3)
        .map((lead): LineMatch => {
          const { unit, call } = (lead.unit.draws && this.#containerOf(lead, shown)) || lead;
          const line = call && call !== lead.call ? call.line : lead.line;
          const basis =
            lead.basis === 'position' ? 'position' : isControl(shown.node) ? 'control' : 'group';
          return { ...lead, unit, call, line, basis, score: lead.score * weight * telling };
        });
    });
  }

  /** The call that makes the container in which a lead's element lies. */
  #containerOf(lead: LineMatch, container: ScreenNode): CallSite | undefined {
    const { match, layouts } = this;
    const fit = kindFit(container);
    const is = (call: Call): boolean => fit(call) >= 0.5;
    const view = viewOf(container);
    const isPlainGroup = container.widget === 'other' && !isControl(container.node);

    let { unit, call: start, line } = lead;
    for (let level = 0; level < 4; level++) {
      const { calls } = unit.file.outline;
      for (let call = start; call; call = calls[call.parent]) {
        // The component that was just left is known not to draw it.
        const component = (level === 0 || call !== start) && layouts.graph.component(call, unit);
        const drawsOne =
          !isPlainGroup && component && layouts.elementsOf(component).some((step) => is(step.call));
        if (isPlainGroup ? call !== lead.call : is(call) || drawsOne) return { unit, call };
      }
      // Views made in code are not nested in their parent's call.
      const before =
        view && callsOf(unit).findLast((call) => call.line <= line && call.name.endsWith(view));
      if (before) return { unit, call: before };

      const { name } = unit;
      const caller = minBy(unit.usedBy, (user) => -match.presence(user));
      start = caller && callsOf(caller).find((call) => call.name === name);
      if (!caller || !start) break;
      [unit, line] = [caller, start.line];
    }
    return undefined;
  }
}
