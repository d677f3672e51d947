import { enclosing, firstLineOf, isWithin, nodesOf, type Expression } from '../syntax/expression';
import type { Choice } from './choices';
import type { Setting } from './elements/element';
import type { Target } from './target';
import { isParameter, localDeclarations } from './values/declarations';
import { describe, endsWithin } from './values/describe';
import type { Evaluator } from './values/evaluator';
import { fileOf } from './values/parsed-files';
import { isNull, valueAt, type Step, type Value } from './values/value';

/** A line on the way from an element to a value. */
export interface Stop {
  node: Expression;
  line: number;
  value?: string;
  /** The name by which other code shares it. */
  name?: string;
  /** It holds the value that an earlier line names. */
  isDefinition?: boolean;
}

const MAX_DEFINITIONS = 2;

/** A link of a chain stands on its own line. Anything else starts with its label. */
function lineOf(node: Expression, isLink = false): number {
  return isLink ? node.line : firstLineOf(node);
}

/** Where an absent setting would go: into the style that is written in place, or else into the call. */
function absentStop({ element, missing }: Choice): Stop {
  const { node } = element;
  const holder = /^(ink|font)/.test(missing ?? '')
    ? 'style'
    : /^(background|corners|border|elevation)$/.test(missing ?? '')
      ? 'decoration'
      : '';
  const style =
    fileOf(node).language === 'dart'
      ? node.children.find(({ label, kind }) => label === holder && kind === 'call')
      : undefined;
  return { node, line: style ? firstLineOf(style) : node.line };
}

/** The steps by which a value is only handed in: by a caller, a default, a variant or the row on screen. */
function handedIn({ trail }: Value): Step[] {
  const shared = trail.findIndex(({ kind, name }) => name !== undefined || kind === 'caller');
  const local = trail.slice(0, shared < 0 ? undefined : shared);
  return local.slice(0, local.findLastIndex(({ kind }) => kind !== 'definition') + 1);
}

/** The project's handler that a lambda only hands its event to. */
function forwarded(value: Value, evaluator: Evaluator): Value | undefined {
  const call = nodesOf(value.node).find((node) => {
    const callee = node.receiver && /^(invoke|call)$/.test(node.name) ? node.receiver : node;
    if (node.kind !== 'call' || !/^on[A-Z]|^(action|callback|handler)$/.test(callee.name))
      return false;
    return (
      callee.receiver !== undefined ||
      localDeclarations(callee.name, callee).some(
        (each) => isParameter(each) || each.children.length === 0,
      )
    );
  });
  const callee =
    call &&
    (/^(invoke|call)$/.test(call.name)
      ? call.receiver
      : { ...call, kind: 'name' as const, children: [] });
  return (
    callee && evaluator.follow(valueAt(callee, value.frame)).find(({ trail }) => trail.length > 0)
  );
}

/** A click is changed where this element's own label is given, and not in a component that all share. */
function actionStops(
  setting: Setting,
  first: Stop,
  target: Target | undefined,
  evaluator: Evaluator,
): Stop[] {
  const steps: Step[] = [];
  let [end] = evaluator.follow(setting.value);
  for (let hops = 0; end && hops < 4; hops++) {
    steps.push(...end.trail.filter(({ kind }) => kind !== 'default'));
    if (end.node.kind === 'function' && end.node.name)
      steps.push({ node: end.node, kind: 'definition' });
    end = end.node.kind === 'function' && !end.node.name ? forwarded(end, evaluator) : undefined;
  }
  const stops = steps.map(({ node, kind }) => ({
    node,
    line: lineOf(node),
    isDefinition: kind === 'definition',
    value: describe(valueAt(node), (each) => [each]),
  }));
  const call = target?.matched.node;
  const own = stops.findLast(
    ({ node }, at) =>
      steps[at]?.kind === 'datum' || (call && isWithin(node, call) && !isWithin(first.node, call)),
  );
  // `onClick = onClick` says nothing of what a tap does.
  const handedOn = steps.findIndex(({ kind }) => kind !== 'argument');
  const isBare = setting.value.node.kind === 'name';
  const best = own ?? (isBare ? stops : []).slice(0, handedOn < 0 ? undefined : handedOn).at(-1);
  return best ? [best, ...stops.slice(stops.indexOf(best) + 1), first] : [first, ...stops];
}

/** The lines of a choice: the one that sets it for this element, then those that hold the value. */
export function stopsOf(choice: Choice, target: Target | undefined, evaluator: Evaluator): Stop[] {
  const { setting } = choice;
  if (!setting) return [absentStop(choice)];
  const { follow } = evaluator;
  const { at, style, facet } = setting;
  const isLink =
    at.kind === 'call' && at !== setting.value.node && !(at.label && at.label !== 'modifier');
  const value = describe(setting.value, facet === 'action' ? (each) => [each] : follow);
  const setter: Stop = {
    node: at,
    line: lineOf(at, isLink && fileOf(at).language === 'kotlin'),
    value,
    name: style?.name,
  };
  if (facet === 'action') return actionStops(setting, setter, target, evaluator);

  const ends = follow(setting.value).filter(({ node }) => !isNull(node));
  const isOfRow = ends.every(({ trail }) => trail.some(({ kind }) => kind === 'datum'));
  const given =
    ends[0] && (ends.length === 1 || isOfRow || setting.value.node.kind !== 'choice')
      ? handedIn(ends[0]).at(-1)
      : undefined;
  // A helper is often handed a local variable, and the value is where that is declared.
  const after = given && ends[0]?.trail[ends[0].trail.indexOf(given) + 1];
  const isLocal =
    after &&
    given.kind === 'argument' &&
    !after.name &&
    !isWithin(given.node, target?.matched.node ?? at) &&
    fileOf(given.node) === fileOf(at);
  const source = (isLocal ? after : given)?.node;
  const first = source ? [{ node: source, line: lineOf(source), value }] : [];
  const definitions = endsWithin(setting.value, follow).flatMap((end) => {
    const step = end.trail.findLast(({ kind }) => kind !== 'argument');
    const isValue = end.node.kind !== 'class' && end.node.kind !== 'function' && !isNull(end.node);
    if (!step || !isValue || step === given || step.kind === 'caller') return [];
    const node = isWithin(end.node, step.node) && step.node.kind !== 'call' ? end.node : step.node;
    const name = end.trail.findLast((each) => each.name)?.name;
    return [
      {
        node,
        line: lineOf(node),
        value: describe({ ...end, trail: [] }, follow),
        name,
        isDefinition: true,
      },
    ];
  });

  // A style that many share is named here, and this is the line to change for this element alone.
  const isShared = style && fileOf(style.use) !== fileOf(at) && fileOf(at).language !== 'script';
  const inDrawable = enclosing(at).some(({ name }) => name === 'shape') && facet !== 'background';
  const use = style ? [{ node: style.use, line: lineOf(style.use), value }] : [];
  const own =
    isShared && !inDrawable
      ? [...use, { ...setter, isDefinition: true }]
      : given
        ? first
        : [setter];
  return [
    ...own,
    ...definitions
      .filter(({ node }, index) => definitions.findIndex((each) => each.node === node) === index)
      .slice(0, MAX_DEFINITIONS),
    ...(given ? [setter] : []),
  ];
}
