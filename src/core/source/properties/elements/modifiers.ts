import { argumentNamed, positionalArguments, type Expression } from '../../syntax/expression';
import { extensionsNamed, resultsOf } from '../values/declarations';
import type { Evaluator } from '../values/evaluator';
import { valueAt, type Value } from '../values/value';
import type { Facet, Role, Setting } from './element';
import { withSides } from './facets';

/** What each Compose modifier sets, by which argument, and the doubt that it is the line meant. */
const MODIFIERS: [RegExp, Facet, string?, number?][] = [
  [/^(padding|absolutePadding)$/, 'padding'],
  [/^offset$/, 'margin', undefined, 1],
  [/^background$/, 'background', 'color'],
  [/^(size|requiredSize)$/, 'size'],
  [/^(sizeIn|defaultMinSize|aspectRatio|scale)$/, 'size', undefined, 0.5],
  [/^(width|requiredWidth|widthIn)$/, 'width'],
  [/^(height|requiredHeight|heightIn)$/, 'height'],
  [/^(fillMaxWidth|weight)$/, 'width', undefined, 1.5],
  [/^clip$/, 'corners'],
  [/^border$/, 'border'],
  [/^shadow$/, 'elevation'],
  [/^(\w*[cC]lickable\w*|selectable|\w+Click)$/, 'action', 'onClick'],
  [/^toggleable$/, 'action', 'onValueChange'],
  [/^pointerInput$/, 'action', undefined, 1],
];
/** These take a shape too, at this position. The number is the doubt. */
const SHAPED: Record<string, [number, number]> = {
  background: [1, 0.1],
  border: [2, 0.3],
  shadow: [1, 0.4],
};
const PAINTS = new Set<Facet>(['background', 'border', 'corners', 'elevation']);
const MAX_DEPTH = 6;

/** A modifier's links in order, through parameters, variables, `then` and the project's own modifiers. */
function linksOf(value: Value, evaluator: Evaluator, depth = 0): Value[] {
  const { node, frame } = value;
  if (depth > MAX_DEPTH) return [];
  const inner = (each: Value): Value[] => linksOf(each, evaluator, depth + 1);
  if (node.kind !== 'call') {
    if (node.name === 'Modifier') return [];
    // Of several possible callers, none is known to be this screen's.
    const next = evaluator.next(value).filter(({ trail }) => trail.at(-1)?.kind !== 'caller');
    return next.slice(0, 3).flatMap(inner);
  }
  const before = node.receiver ? linksOf(valueAt(node.receiver, frame), evaluator, depth) : [];
  if (/^(then|let|run|composed|conditional|thenIf)$/.test(node.name)) {
    const added = node.children.flatMap((child) =>
      child.kind === 'function' ? resultsOf(child) : [child],
    );
    return [...before, ...added.flatMap((each) => inner(valueAt(each, frame)))];
  }
  const known = MODIFIERS.some(([pattern]) => pattern.test(node.name));
  const [own] = known ? [] : extensionsNamed(node.name, node, evaluator.project);
  if (own?.kind !== 'function') return [...before, valueAt(node, frame)];
  const called = { callee: own, call: valueAt(node, frame) };
  return [...before, ...resultsOf(own).flatMap((result) => inner(valueAt(result, called)))];
}

/** `Scaffold` hands its bars' insets to its content, and that is no padding of the element's own. */
function isInsets(argument: Value, evaluator: Evaluator): boolean {
  return evaluator
    .follow(argument)
    .every(
      ({ node }) =>
        node.kind === 'name' && !node.receiver && /^it$|padding|inner|insets/i.test(node.name),
    );
}

function settingsOfLink(link: Value, evaluator: Evaluator): Setting[] {
  const { node, frame } = link;
  const [, facet, label = '', doubt = 0] =
    MODIFIERS.find(([pattern]) => pattern.test(node.name)) ?? [];
  if (!facet) return [];
  const positional = positionalArguments(node);
  const named = argumentNamed(node, label);
  const whole = node.children.length > 1 && facet !== 'background' && facet !== 'elevation';
  const argument =
    named ?? (facet === 'action' ? positional.at(-1) : whole ? undefined : node.children[0]);
  const bare: Expression = { ...node, receiver: undefined };
  const setting = { facet, at: named ?? node, value: valueAt(argument ?? bare, frame), doubt };
  if (facet === 'padding')
    return isInsets(setting.value, evaluator) ? [] : withSides(setting, link);

  const [position, shapeDoubt = 0] = SHAPED[node.name] ?? [];
  const shape =
    position &&
    (argumentNamed(node, 'shape') ??
      positional[position] ??
      positional.find(({ name }) => name.endsWith('Shape')));
  if (!shape) return [setting];
  return [
    setting,
    { facet: 'corners', at: shape, value: valueAt(shape, frame), doubt: shapeDoubt },
  ];
}

/** Padding that comes before the paint lies outside it, and so is a margin. */
export function modifierSettings(modifier: Value, role: Role, evaluator: Evaluator): Setting[] {
  const settings = linksOf(modifier, evaluator).flatMap((link) => settingsOfLink(link, evaluator));
  const paintsItself = role === 'button' || role === 'surface' || role === 'field';
  const painted = paintsItself
    ? settings.length
    : settings.findIndex(({ facet }) => PAINTS.has(facet));
  return settings.map((setting, at) =>
    setting.facet === 'padding' && at < painted ? { ...setting, facet: 'margin' } : setting,
  );
}
