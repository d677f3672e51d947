import { distinct, present } from '../../lists';
import { hasLabel, isControl } from '../../screen/node';
import { mentionsOf, type SourceUnit } from '../index/graph';
import type { Texts } from '../index/texts';
import { viewKey, type Call, type Widget } from '../syntax/outline';
import type { SourceElement } from './elements';
import type { Features } from './features';
import type { Hit } from './hits';
import { descendantsOf, type ScreenNode } from './screen-nodes';

const DATE = /\d[:/.年月-]\d|\d [A-Z][a-z]{2}|[A-Z][a-z]{2} \d/;
const NUMERIC = /^[^\p{L}]*\d[^\p{L}]*\p{L}{0,3}$/u;
const GROUP = /Card|Box|Row|Column|Surface|Container|View/;
const LAYOUT_FILE = /(^|\/)layout[^/]*\/[^/]+$/;
/** These are never each other, whatever an app's own class makes of them. */
const DISTINCT_KINDS: Widget[] = ['text', 'image', 'slider', 'progress', 'list'];

const PLAIN_LAYOUT = /^(Linear|Relative|Frame)Layout$/;
const ROW_SIZE = 5;
const rowIds = new WeakMap<ScreenNode, string[]>();

type Subject = 'date' | 'number' | 'name' | 'error' | 'other';
const subjects = new Map<string, Subject>();

/** What an expression seems to hold, by its words. */
function subjectOf(code: string): Subject {
  let subject = subjects.get(code);
  if (!subject) {
    if (/[dD]ate|[tT]ime|At\b|[dD]uration/.test(code)) subject = 'date';
    else if (
      /count|size|length|toString|total|amount|price|number|value|percent|format/i.test(code)
    )
      subject = 'number';
    else subject = /title|name/i.test(code) ? 'name' : /error/i.test(code) ? 'error' : 'other';
    subjects.set(code, subject);
  }
  return subject;
}

/** The node's view class, where that says more than the plain ones of Compose, Flutter and React Native. */
export function viewOf({ node }: ScreenNode): string | undefined {
  const view = node.rawProperties.className?.split('.').at(-1);
  return view === 'View' || view === 'ViewGroup' || view === 'Button' ? undefined : view;
}

/** Whether a call can have made a node that has no text: by its kind, or only loosely. */
export function kindFit(target: ScreenNode): (call: Call) => 'same' | 'loose' | undefined {
  const { widget } = target;
  const view = viewOf(target);
  const control = isControl(target.node);
  if (widget !== 'button' && widget !== 'other') {
    const asControl = control && widget !== 'field' && widget !== 'slider' ? 'loose' : undefined;
    // An `Icon` without a description is not in the tree, unless it is a glyph of an icon font.
    const isPicture = widget === 'image' && !hasLabel(target.node);
    return (call) => {
      if (call.widget !== widget) return call.clickable ? asControl : undefined;
      return isPicture && call.name === 'Icon' ? 'loose' : 'same';
    };
  }
  return (call) => {
    if (view && call.name.endsWith(view)) return 'same';
    if (control || widget === 'button') return call.clickable ? 'same' : undefined;
    return call.widget === 'other' && GROUP.test(call.name) ? 'loose' : undefined;
  };
}

/** How an element suits a text that the source does not hold. Nothing if it shows no text. */
export function textFit(target: ScreenNode): (element: SourceElement) => Features | undefined {
  const { node, control, rank } = target;
  const view = viewOf(target);
  const text = node.text[0] ?? node.contentDescription[0] ?? '';
  const numeric = NUMERIC.test(text);
  const same: Partial<Record<Subject, boolean>> = { date: DATE.test(text), number: numeric };
  const other: Partial<Record<Subject, boolean>> = {
    date: !/\d/.test(text),
    name: numeric,
    error: true,
  };

  return (element) => {
    const { call, content, unit } = element;
    if (call.widget !== 'text' && !(view && call.name.endsWith(view))) return undefined;
    const subject = content?.fixed ? 'other' : subjectOf(content?.code ?? '');
    // Code often replaces the text that a layout starts with.
    const inLayout = unit.file.path.endsWith('.xml');
    return {
      fixedText: content?.fixed && !inLayout,
      fixedLayoutText: content?.fixed && inLayout,
      sameSubject: same[subject],
      otherSubject: other[subject],
      otherControl: !control !== !element.control,
      // The third text of a card on the screen is likely the third text of a card in the source.
      samePlaceInControl:
        control && element.control && element.rank - element.control.rank === rank - control.rank,
    };
  };
}

function idOf(call: Call | undefined): string | undefined {
  const id = call?.args.find(({ name }) => name === 'id')?.code;
  return id?.slice(id.indexOf('/') + 1);
}

/** How the ids of a layout's element and of those around it agree with the node's. */
export function layoutFit(unit: SourceUnit, call: Call, shown: ScreenNode): Features {
  if (!LAYOUT_FILE.test(unit.file.path) || shown.ids.length === 0) return {};
  const { calls } = unit.file.outline;
  const id = idOf(call);
  let parent = calls[call.parent];
  while (parent && !idOf(parent)) parent = calls[parent.parent];
  const parentId = idOf(parent);
  const isItself = id !== undefined && id === shown.id;
  // An `<include>` may rename a layout's root, and a widget of the app's own has parts with their own ids.
  const lacksId = shown.id !== undefined && call.parent >= 0 && call.widget !== 'other';
  return {
    otherId: id ? !shown.ids.includes(id) : lacksId,
    sameParentId: parentId !== undefined && shown.ids.includes(parentId),
    otherParentId: parentId !== undefined && !shown.ids.includes(parentId),
    hiddenView: call.hidden && !isItself,
    shownThoughHidden: call.hidden && isItself,
  };
}

/** The other ids in the smallest group around a node that has any, such as its row. */
function idsBeside(shown: ScreenNode): string[] {
  const known = rowIds.get(shown);
  if (known) return known;
  let ids: string[] = [];
  for (let group = shown.parent; ids.length === 0 && group; group = group.parent) {
    const nearest = descendantsOf(group).filter(
      ({ id, order }) => id && id !== shown.id && Math.abs(order - shown.order) <= ROW_SIZE,
    );
    ids = distinct(present(nearest.map(({ id }) => id))).filter((id) => !shown.ids.includes(id));
  }
  rowIds.set(shown, ids);
  return ids;
}

/** Many layouts have a `title`. The one on screen also has the ids beside it, and the same kind of parent. */
function addSurroundings(
  unit: SourceUnit,
  call: Call,
  shown: ScreenNode,
  features: Features,
): void {
  const beside = idsBeside(shown);
  const declared = mentionsOf(unit).filter(
    ({ kind, value }) => kind === 'id' && beside.includes(value),
  );
  features.idsBeside = declared.length / (beside.length + 1);
  const parent = unit.file.outline.calls[call.parent]?.name ?? '';
  const parentView = (shown.parent && viewOf(shown.parent)) ?? '';
  if (PLAIN_LAYOUT.test(parent) && PLAIN_LAYOUT.test(parentView))
    features[parent === parentView ? 'sameParentClass' : 'otherParentClass'] = true;
}

/** How the element that a hit's line makes agrees with the node that shows its label. */
export function nodeFit({ call, unit, mention }: Hit, shown: ScreenNode, texts: Texts): Features {
  const features: Features = call ? layoutFit(unit, call, shown) : {};
  const { role, view } = mention;
  features.inWebView = shown.inWebView;
  if (call && unit.name.startsWith('layout/')) addSurroundings(unit, call, shown, features);
  // A component that nothing calls is usually a leftover copy.
  features.unusedComponent =
    unit.draws &&
    !unit.owner &&
    /^[A-Z]/.test(unit.name) &&
    !unit.isScreen &&
    unit.usedBy.length === 0;
  // A menu item's title is not a toolbar's, which has no id.
  const isSame = role === shown.role && (call?.name !== 'item' || shown.id !== undefined);
  if (role && shown.role) features[isSame ? 'sameRole' : 'otherRole'] = true;
  features.hintOutsideField =
    role === 'hint' && shown.node.text.length > 0 && !shown.control && viewOf(shown) === 'TextView';
  if (view && shown.ids.length > 0 && texts.hasView(view)) {
    const isThis = shown.ids.some((id) => viewKey(id) === view);
    features[isThis ? 'setOnThisView' : 'setOnOtherView'] = true;
  }
  if (!call) return features;

  if (mention.kind === 'id' && call.widget !== shown.widget)
    features.otherKind =
      DISTINCT_KINDS.includes(call.widget) && DISTINCT_KINDS.includes(shown.widget);
  const isMenuItem = call.name === 'item' && mention.kind !== 'id';
  // An app's own tile or row is handed its label with its click.
  const isOwnControl =
    call.clickable && call.widget === 'other' && !unit.file.path.endsWith('.xml');
  if (call.widget !== 'text' && call.widget !== 'image' && !isMenuItem && !isOwnControl)
    return features;
  let control: Call | undefined = call;
  while (control && !control.clickable) control = unit.file.outline.calls[control.parent];
  if (shown.control || isControl(shown.node))
    features[control ? 'bothInControl' : 'onlyNodeInControl'] = true;
  // A selected tab is not clickable.
  else features.onlyLineInButton = control?.widget === 'button' && !shown.parent?.node.selected;
  return features;
}
