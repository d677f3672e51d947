import type { Point, Rect, SemanticsNode } from '../../schema/node';
import { isControl } from '../../screen/node';
import type { LineMatch } from '../match/line-match';
import type { ScreenMatch } from '../match/screen-match';
import type { ScreenNode } from '../match/screen-nodes';
import type { Expression } from '../syntax/expression';
import { ANY } from '../syntax/outline';
import {
  canShowTogether,
  elementsIn,
  lineageOf,
  once,
  settingsFor,
  type Element,
} from './elements/element';
import { SourceElements } from './elements/source-elements';
import { endsWithin } from './values/describe';
import type { Evaluator } from './values/evaluator';
import { fileOf, nodesNamed } from './values/parsed-files';
import { resourceOf } from './values/resources';

/** What finds the lines of a screen's elements. */
export interface ScreenSource {
  match: ScreenMatch;
  leads(pointed: { node?: SemanticsNode; bounds: Rect; tap?: Point }): LineMatch[];
}

export interface Placed {
  element: Element;
  /** The call that was matched, which may be a component around the element. */
  matched: Element;
  /** The element was reached from the best line, and is not one of several. */
  sure: boolean;
}

type Test = (element: Element) => boolean;

const MAX_LEADS = 5;
/** How many labels on each side are tried as the neighbour of a node that no line places. */
const MAX_NEIGHBOURS = 25;
const MAX_TRIES = 3;

export function hasText({ labels }: ScreenNode): boolean {
  return labels.some(({ channel }) => channel !== 'tag');
}

export function actsOnTap(element: Element): boolean {
  const acts = settingsFor(element, 'action').some(({ doubt }) => doubt <= 1);
  return !element.isComponent && (acts || /^(button|field|toggle)$/.test(element.role));
}

/** Whether an element's text is computed, and not written out or named by a key. */
function showsData(element: Element): boolean {
  const [setting] =
    element.role === 'text' && !element.isComponent ? settingsFor(element, 'wording') : [];
  if (!setting) return false;
  const { node } = setting.value;
  if (node.kind === 'text') return node.name.replaceAll(ANY, '').trim() === '';
  return (
    !node.children.some((child) => resourceOf(child) ?? child.kind === 'text') &&
    !/l10n|strings|^[tS]$/i.test(node.receiver?.name ?? '')
  );
}

/** Ties the lines that were found for a screen's node to an element of the laid-out source. */
export class Placing {
  readonly #elements: SourceElements;

  constructor(
    readonly evaluator: Evaluator,
    readonly source: ScreenSource,
  ) {
    this.#elements = new SourceElements(evaluator);
  }

  leadsOf({ node }: ScreenNode): LineMatch[] {
    return this.source.leads({ node, bounds: node.boundsInWindow });
  }

  /** @param near an element of the same screen, in whose tree to look first */
  place(shown: ScreenNode | undefined, leads: LineMatch[], near?: Element): Placed | undefined {
    const best = leads.slice(0, MAX_LEADS);
    const writes = shown && hasText(shown) ? this.#writerOf(best[0], shown) : undefined;
    const unsure = (element: Element | undefined): Placed | undefined =>
      element && { element, matched: element, sure: false };
    const nearby = near && writes && unsure(around(near).find(writes));
    if (nearby) return nearby;

    // A view with an id is in a layout, even if the code that gives its text was matched best.
    const byId = best.find(
      ({ unit, hits }) => unit.file.path.endsWith('.xml') && hits.some(({ byTag }) => byTag),
    );
    const first = byId ?? best[0];
    const direct = first && this.#placeLead(first, shown, writes);
    if (direct) return direct;

    // The text is a datum. The element that shows it follows the labels before it.
    const following = once(() => (shown && hasText(shown) ? this.#following(shown) : []));
    const file = first && this.evaluator.project.files.get(first.unit.file.path);
    const writer =
      writes &&
      first &&
      file &&
      (this.#elements.usersOfDatum(first, file).find(writes) ?? following().find(writes));
    if (writer) return { element: writer, matched: writer, sure: true };
    const others = best.filter(
      (each) => each !== first && (each.basis !== 'label' || each.features.readsProperty),
    );
    for (const lead of others) {
      const placed = this.#placeLead(lead, shown, writes);
      if (placed) return { ...placed, sure: writes?.(placed.element) ?? false };
    }
    const inControl = shown !== undefined && (isControl(shown.node) || shown.control !== undefined);
    const fits = (each: Element): boolean =>
      showsData(each) && lineageOf(each).slice(0, 8).some(actsOnTap) === inControl;
    return unsure(
      following().find(
        (each) =>
          fits(each) &&
          lineageOf(each)
            .slice(0, 8)
            .some(({ repeats }) => repeats),
      ) ?? following().find(fits),
    );
  }

  #placeLead(
    lead: LineMatch,
    shown: ScreenNode | undefined,
    writes: Test | undefined,
  ): Placed | undefined {
    const file = this.evaluator.project.files.get(lead.unit.file.path);
    const matched = file && this.#elements.elementOf(lead, file);
    if (!matched) return undefined;
    if (!shown || !hasText(shown) || file.language === 'xml')
      return { element: matched, matched, sure: true };
    const inside = elementsIn(matched, 120);
    // Of a component's variants the first is the likeliest, and within it the innermost element.
    const writers = writes ? inside.filter(writes) : [];
    const together = writers.filter((each) => !writers[0] || canShowTogether(each, writers[0]));
    const writer = together.at(-1);
    if (writer) return { element: writer, matched, sure: together.length === writers.length };
    const { call, unit } = lead.drawnBy ?? {};
    const drawn = inside.find(
      ({ node, isComponent }) =>
        !isComponent && node.line === call?.line && fileOf(node).path === unit?.file.path,
    );
    if (drawn && matched.isComponent) return { element: drawn, matched, sure: false };
    const role = shown.widget === 'image' ? 'icon' : shown.widget === 'field' ? 'field' : 'text';
    const likeliest = matched.isComponent ? inside.find((each) => each.role === role) : undefined;
    return { element: likeliest ?? matched, matched, sure: !likeliest };
  }

  /** A test for whether an element's text or description comes from a lead's lines. */
  #writerOf(lead: LineMatch | undefined, shown: ScreenNode): Test | undefined {
    const hits = lead?.hits.filter(({ byTag }) => !byTag) ?? [];
    if (hits.length === 0) return undefined;
    const isWritten = (node: Expression): boolean =>
      hits.some(({ unit, mention: { line, value } }) => {
        if (node.line !== line || fileOf(node).path !== unit.file.path) return false;
        // One line may give a title and a subtitle. A joined text has no node of its own.
        const isNamed = nodesNamed(fileOf(node), value).some((each) => each.line === line);
        return !isNamed || node.name === value;
      });
    return (element) =>
      !element.isComponent &&
      // A tab's icon is often described by the tab's label.
      (element.role !== 'icon' || shown.node.text.length === 0) &&
      settingsFor(element, 'wording')
        .flatMap(({ value }) => [value, ...endsWithin(value, this.evaluator.follow)])
        .flatMap(({ node, trail }) => [node, ...trail.map((step) => step.node)])
        .some(isWritten);
  }

  /** The elements that come after the nearest earlier label that a call draws, or else before a later one. */
  #following(shown: ScreenNode): Element[] {
    const labelled = this.source.match.shown.filter(hasText);
    const at = labelled.indexOf(shown);
    const before = labelled.slice(Math.max(0, at - MAX_NEIGHBOURS), at).reverse();
    let tries = 0;
    for (const other of [...before, ...labelled.slice(at + 1, at + MAX_NEIGHBOURS)]) {
      const [lead] = this.leadsOf(other);
      const placed =
        lead?.basis === 'label' &&
        lead.unit.draws &&
        tries++ < MAX_TRIES &&
        this.#placeLead(lead, other, this.#writerOf(lead, other));
      if (placed) return around(placed.element, before.includes(other) ? 'after' : 'before');
    }
    return [];
  }
}

/** The elements in ever wider groups around one, the nearest first. */
function around(element: Element, side?: 'before' | 'after'): Element[] {
  const found = new Set<Element>();
  let inner = element;
  for (const outer of lineageOf(element).slice(1, 12)) {
    const children = outer.children();
    const at = children.indexOf(inner);
    const earlier = side === 'after' ? [] : children.slice(0, Math.max(0, at)).reverse();
    for (const child of [...(side === 'before' ? [] : children.slice(at + 1)), ...earlier])
      if (found.size < 300) for (const each of elementsIn(child)) found.add(each);
    inner = outer;
  }
  return [...found];
}
