import { minBy } from '../../lists';
import type { Point, Rect, SemanticsNode } from '../../schema/node';
import { areaOf, centreOf, contains } from '../../screen/geometry';
import { isControl } from '../../screen/node';
import type { LineMatch } from '../match/line-match';
import { descendantsOf, type ScreenNode } from '../match/screen-nodes';
import { elementsIn, lineageOf, type Element, type Side } from './elements/element';
import { isViewCode } from './elements/source-elements';
import { actsOnTap, hasText, type Placed, type Placing } from './placing';
import { fileOf } from './values/parsed-files';

/** What was pointed at, and the lines that were found for it, best first. */
export interface Pointing {
  node?: SemanticsNode;
  bounds: Rect;
  tap?: Point;
  leads: LineMatch[];
}

/** What was pointed at, in the laid-out source. */
export interface Target {
  /** The selected node's own element: a control, a container, or a lone text. */
  box: Element;
  /** The text or icon under the pointer. */
  leaf?: Element;
  /** The first label in the box, if the pointer is on none. */
  inner?: Element;
  /** The call that was matched. */
  matched: Element;
  isControl: boolean;
  /** The node holds several labels in one, as Flutter gives them, so the pointer tells none apart. */
  isMerged: boolean;
  /** The pointer is on a picture, even if one element of the source makes it and a label. */
  onPicture?: boolean;
  sure: boolean;
  /** Where the pointer is across the selected node, from 0 to 1. */
  across: number;
  /** The sides on which a node like it lies on the screen. */
  beside: Side[];
  /** The lines that write its label. */
  lines: number[];
}

export function screenNodeOf(
  node: SemanticsNode | undefined,
  all: ScreenNode[],
): ScreenNode | undefined {
  return all.find(
    (each) =>
      each.node.composeNodeId === node?.composeNodeId && each.node.rootIndex === node.rootIndex,
  );
}

/** The smallest part of a node that is under the pointer and is a label or a view's own picture. */
export function partUnder(selected: ScreenNode, tap: Point | undefined): ScreenNode | undefined {
  const under = descendantsOf(selected).filter(
    (each) =>
      tap && (hasText(each) || each.widget === 'image') && contains(each.node.boundsInWindow, tap),
  );
  return selected.widget === 'field'
    ? undefined
    : minBy(under, ({ node }) => areaOf(node.boundsInWindow));
}

export function isView({ node }: Element): boolean {
  const file = fileOf(node);
  return file.language === 'xml' || isViewCode(file);
}

/** A view tree on screen has the shape of its layout, so both are climbed in step. */
function viewAbove(element: Element, from: ScreenNode, to: ScreenNode): Element {
  // A preference or a menu item is its whole row.
  if (/Preference|^item$/.test(element.name)) return element;
  const lineage = lineageOf(element).filter(({ name }) => !/^(include|merge)$/.test(name));
  let steps = 0;
  for (let each: ScreenNode | undefined = from; each && each !== to; each = each.parent) steps++;
  return lineage[steps] ?? lineage.at(-1) ?? element;
}

/** A menu's items take their looks from the bar or drawer that shows them. */
function attachMenu(menu: Element, shown: ScreenNode, placing: Placing): void {
  for (let holder = shown.parent; holder; holder = holder.parent) {
    const leads = (holder.id ? placing.leadsOf(holder) : []).filter(
      ({ features, unit }) => features.viewId && unit.name.startsWith('layout/'),
    );
    if (leads.length === 0) continue;
    const placed = placing.place(holder, leads)?.element;
    if (placed?.role === 'surface') menu.parent = placed;
    return;
  }
}

/** A layout's root lies in the view that holds it on screen: a list, a pager or another layout. */
function attachToScreen(element: Element, shown: ScreenNode, placing: Placing): void {
  const lineage = lineageOf(element).filter(({ name }) => name !== 'merge');
  const root = lineageOf(element).at(-1);
  if (root?.name === 'menu') return attachMenu(root, shown, placing);
  let top: ScreenNode | undefined = shown;
  for (let steps = 1; steps < lineage.length; steps++) top = top?.parent;
  const holder = top?.parent;
  if (!root || root.name === 'PreferenceScreen' || !holder || holder.labels.length === 0) return;
  const placed = placing.place(holder, placing.leadsOf(holder))?.element;
  if (!placed || lineage.includes(placed) || !isView(placed)) return;
  const isList = /Recycler|List|Grid/.test(placed.name);
  root.repeats ||= isList;
  if (!placed.children().some((child) => elementsIn(child, 3).includes(root))) root.parent = placed;
}

function boxAround(
  placed: Placed,
  from: ScreenNode,
  selected: ScreenNode,
  placing: Placing,
): Element {
  const { element } = placed;
  if (isView(element)) return viewAbove(element, from, selected);
  const lineage = lineageOf(element);
  const control = isControl(selected.node) && lineage.slice(0, 14).find(actsOnTap);
  if (control) return control;
  if (from === selected) return element;
  const last = descendantsOf(selected).findLast(hasText);
  const other =
    last && last !== from && placing.place(last, placing.leadsOf(last), element)?.element;
  const shared =
    other && other !== element
      ? lineage.find((each) => lineageOf(other).includes(each))
      : undefined;
  if (selected.widget === 'list')
    return lineage.find(({ name }) => /Lazy|List|Grid|Scroll/.test(name)) ?? shared ?? element;
  return shared ?? element.parent ?? element;
}

function sidesWithTwins(selected: ScreenNode): Side[] {
  const own = selected.node.boundsInWindow;
  const cousins = (selected.parent?.parent?.children ?? []).flatMap(({ children }) => children);
  const twins = [...(selected.parent?.children ?? []), ...cousins]
    .filter((each) => each !== selected && isControl(each.node) === isControl(selected.node))
    .map(({ node }) => node.boundsInWindow);
  return twins.flatMap((box): Side[] => {
    if (box.top === own.top)
      return box.left === own.left ? [] : [box.left < own.left ? 'start' : 'end'];
    return box.left === own.left ? [box.top < own.top ? 'top' : 'bottom'] : [];
  });
}

function liesApart(label: Element, control: Element): boolean {
  const acts = elementsIn(control, 4).some(actsOnTap);
  return acts && !isView(control) && !lineageOf(label).some(({ node }) => node === control.node);
}

/** Nothing if no line of it could be laid out. */
export function targetOf(pointing: Pointing, placing: Placing): Target | undefined {
  const { node, bounds, leads, tap } = pointing;
  const selected = screenNodeOf(node, placing.source.match.shown);
  const across =
    ((tap ?? centreOf(bounds)).xInWindow - bounds.left) / (bounds.right - bounds.left || 1);
  const lines = leads[0]?.hits.map(({ mention }) => mention.line) ?? [];
  const isMerged =
    node?.text.length === 0 && node.contentDescription.some((each) => each.includes('\n'));
  const common = { across, lines, isMerged, isControl: node !== undefined && isControl(node) };
  if (!selected) {
    const placed = placing.place(undefined, leads);
    return (
      placed && { ...common, box: placed.element, matched: placed.matched, sure: false, beside: [] }
    );
  }

  const part = partUnder(selected, tap);
  // A picture without a label or an id is known only by its place among the others.
  const bare = part?.labels.length === 0 ? part : undefined;
  const isGlyph =
    bare !== undefined && bare.node.text.length > 0 && leads[0]?.call?.widget === 'image';
  const focus = isGlyph
    ? bare
    : bare
      ? undefined
      : (part ?? (hasText(selected) || selected.widget === 'image' ? selected : undefined));
  const hasId = selected.labels.some(({ channel }) => channel === 'tag');
  const first =
    descendantsOf(selected).find(
      (each) => hasText(each) && (each.control === selected || each.control === selected.control),
    ) ?? descendantsOf(selected).find(hasText);
  const from = focus ?? (first && selected.widget !== 'field' ? first : selected);
  const ownLeads = from === selected || from === part;
  const byLabel = placing.place(from, ownLeads ? leads : placing.leadsOf(from));
  const direct =
    from !== selected && (hasId || !byLabel || !focus)
      ? placing.place(selected, part ? placing.leadsOf(selected) : leads)
      : undefined;
  // A control was matched by all of its labels, and its first alone may mislead.
  const misleads =
    !focus &&
    byLabel &&
    direct?.sure &&
    common.isControl &&
    liesApart(byLabel.element, direct.element);
  const placed = misleads ? undefined : byLabel;
  const found = placed ?? direct;
  if (!found) return undefined;
  if (isView(found.element)) attachToScreen(found.element, placed ? from : selected, placing);

  const box =
    direct && ((hasId && isView(direct.element)) || !placed)
      ? direct.element
      : boxAround(found, from, selected, placing);
  const label = placed && from !== selected ? placed.element : undefined;
  const pictures = descendantsOf(selected).filter(({ widget }) => widget === 'image');
  const icons = bare ? elementsIn(box).filter(({ role }) => role === 'icon') : [];
  const leaf = focus ? placed?.element : bare && (icons[pictures.indexOf(bare)] ?? icons[0]);
  return {
    ...common,
    box,
    leaf,
    inner: label ?? leaf,
    beside: sidesWithTwins(selected),
    onPicture: (part ?? selected).widget === 'image',
    matched: found.matched,
    sure: found.sure,
  };
}
