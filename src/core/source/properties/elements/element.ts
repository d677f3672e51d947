import type { Expression } from '../../syntax/expression';
import type { Value } from '../values/value';

/** One thing that an argument, attribute or modifier can set. A property is made of one or more. */
export type Facet =
  | 'wording'
  | 'ink'
  | 'tint'
  | 'background'
  | 'font-size'
  | 'font-weight'
  | 'font'
  | 'width'
  | 'height'
  | 'size'
  | 'icon-size'
  | 'padding'
  | 'margin'
  | 'spacing'
  | 'icon'
  | 'corners'
  | 'border'
  | 'elevation'
  | 'action';

export type Side = 'top' | 'bottom' | 'start' | 'end';
export const ALL_SIDES: Side[] = ['top', 'bottom', 'start', 'end'];

export interface Setting {
  facet: Facet;
  /** The argument, attribute, modifier or style row that sets it. */
  at: Expression;
  value: Value;
  /** Where the element names the shared style that `at` lies in, and that style's name. */
  style?: { use: Expression; name?: string };
  sides?: Side[];
  /** It is one side's line within a longer setting. */
  isDetail?: boolean;
  /** The piece of a compound widget that it is for, such as `title` or `hint`. */
  part?: string;
  /** From 0 up: it is for another state, is overridden, or only has a say in this facet. */
  doubt: number;
}

/** The doubt of a setting that the theme gives to every widget of a kind. */
export const FROM_THEME = 1.2;

export type Role =
  | 'text'
  | 'icon'
  | 'field'
  | 'toggle'
  | 'button'
  /** It draws a background even when none is set: a card, a bar, a dialog. */
  | 'surface'
  | 'screen'
  | 'spacer'
  | 'group';

export type Axis = 'row' | 'column' | 'both';

/** An element as the source builds it, with the project's own components laid out in place. */
export interface Element {
  name: string;
  node: Expression;
  role: Role;
  axis?: Axis;
  parent?: Element;
  /** The parent's argument that holds it. */
  slot?: string;
  /** It is made once for each row of a list. */
  repeats?: boolean;
  /** It is the project's own, and its children are what it draws. */
  isComponent?: boolean;
  /** The branches that it lies in, below its parent. */
  branches?: Expression[];
  children(): Element[];
  settings(): Setting[];
}

/** The element first, then its parents. */
export function lineageOf(element: Element): Element[] {
  const lineage: Element[] = [];
  for (let each: Element | undefined = element; each && !lineage.includes(each); each = each.parent)
    lineage.push(each);
  return lineage;
}

/** The element and what it holds, in the order written. */
export function elementsIn(root: Element, limit = 80): Element[] {
  const found: Element[] = [];
  const pending = [root];
  for (let each = pending.pop(); each && found.length < limit; each = pending.pop()) {
    found.push(each);
    pending.push(...each.children().toReversed());
  }
  return found;
}

export function settingsFor(element: Element, ...facets: Facet[]): Setting[] {
  return element.settings().filter(({ facet }) => facets.includes(facet));
}

/** Whether two children are in different branches of one choice, and so never on screen together. */
export function areAlternatives(a: Element, b: Element): boolean {
  return (a.branches ?? []).some((one) =>
    b.branches?.some((other) => other !== one && other.parent === one.parent),
  );
}

export function canShowTogether(a: Element, b: Element): boolean {
  const others = lineageOf(b);
  return !lineageOf(a).some((one) => others.some((other) => areAlternatives(one, other)));
}

export function once<T>(make: () => T): () => T {
  let made: { value: T } | undefined;
  return () => (made ??= { value: make() }).value;
}
