import { firstLineOf, positionalArguments, type Expression } from '../../syntax/expression';
import type { Evaluator } from '../values/evaluator';
import { isList } from '../values/library-calls';
import { memberValues } from '../values/members';
import { fileOf } from '../values/parsed-files';
import { flutterThemes } from '../values/themes';
import { isNull, valueAt, type Value } from '../values/value';
import { classSettings } from './css';
import { FROM_THEME, type Facet, type Role, type Setting } from './element';
import { partNamed, settingNamed, stateDoubt, withSides } from './facets';
import { modifierSettings } from './modifiers';

/** Arguments whose value is an object of further settings. */
const BUNDLE =
  /^(style|\w+Style|decoration|colors|constraints|gridDelegate|iconTheme|screenOptions|options)$/;
const SELECTED = /^(selected|(tabBarA|a)ctive)[A-Z]/;
const UNSELECTED = /^(unselected|(tabBarI|i)nactive)[A-Z]/;
const TEXT_STYLE = /(text|label|title|hint)Style$/i;
/** A library's style, or the part of one that is copied from it, sets these unseen. */
const TYPE_FACETS: Facet[] = ['font-size', 'font-weight'];
const MAX_DEPTH = 5;

interface Context {
  role: Role;
  evaluator: Evaluator;
  depth: number;
}

function isSpread({ kind, name }: Expression): boolean {
  return kind === 'operation' && name === '...';
}

/** The fields of a style, and then those that it copies. In a list of styles the last one wins. */
function fieldsOf(end: Value, context: Context): Setting[] {
  const { node, frame } = end;
  const inner = (parts: Expression[]): Setting[] =>
    parts.flatMap((part) => bundleSettings(valueAt(part, frame), context));
  if (isList(node)) return inner(node.children.toReversed());
  if (node.kind !== 'call' && node.kind !== 'record') return [];
  const own = node.children.flatMap((child) =>
    child.label ? argumentSettings(child.label, valueAt(child, frame), context) : [],
  );
  const copies = /^(copy|copyWith|merge|apply)$/.test(node.name) && node.receiver;
  const bases = [
    ...node.children.filter(isSpread).flatMap(({ children }) => children),
    ...(copies ? [...positionalArguments(node), copies] : []),
  ];
  const inherited = inner(bases).filter(({ facet }) => !own.some((each) => each.facet === facet));
  return [...own, ...inherited];
}

function bundleSettings(value: Value, outer: Context): Setting[] {
  if (outer.depth > MAX_DEPTH) return [];
  const context = { ...outer, depth: outer.depth + 1 };
  return context.evaluator.follow(value).flatMap((end, rank) => {
    const { trail } = end;
    const shared = trail.findIndex(({ name }) => name !== undefined);
    const style =
      shared < 0
        ? undefined
        : {
            use:
              trail.slice(0, shared).findLast(({ kind }) => kind !== 'definition')?.node ??
              value.node,
            name: trail.at(-1)?.name,
          };
    // A style that a caller only may give, or that holds under a condition, is less surely in use.
    const unsure = trail.some(({ kind }) => kind === 'caller') || value.node.name === '&&';
    return fieldsOf(end, context).map((setting) => ({
      ...setting,
      style: style ?? setting.style,
      doubt: setting.doubt + rank * 0.1 + (unsure ? 0.3 : 0),
    }));
  });
}

/** What a text style leaves to the library's is changed where that style is named. */
function libraryType(value: Value, found: Setting[], evaluator: Evaluator): Setting[] {
  const [end] = evaluator.follow(value);
  const isOwn =
    !end ||
    isNull(end.node) ||
    /^(TextStyle|current)$/.test(end.node.name) ||
    fileOf(end.node).language === 'script';
  const missing = TYPE_FACETS.filter((facet) => !found.some((each) => each.facet === facet));
  return isOwn ? [] : missing.map((facet) => ({ facet, at: value.node, value, doubt: 0.2 }));
}

/** Flutter's `shape` holds both the corners and the border. */
function shapeSettings(setting: Setting, context: Context): Setting[] {
  const inside = bundleSettings(setting.value, context).filter(
    ({ facet }) => facet === 'corners' || facet === 'border',
  );
  return [...inside, { ...setting, doubt: setting.doubt + 0.1 }];
}

/** What a Compose text's own arguments set. They win over its style. */
function setBeside(style: Value, context: Context): Facet[] {
  return (style.node.parent?.children ?? [])
    .filter(({ label = '' }) => /^(color|fontSize|fontWeight)$/.test(label))
    .flatMap((node) => argumentSettings(node.label ?? '', { ...style, node }, context))
    .map(({ facet }) => facet);
}

function argumentSettings(label: string, value: Value, context: Context): Setting[] {
  const { role, evaluator } = context;
  const { language } = fileOf(value.node);
  if (label === 'modifier') return modifierSettings(value, role, evaluator);
  if (label === 'className') {
    const parts = [value, ...value.node.children.map((node) => ({ ...value, node }))];
    return parts
      .flatMap(evaluator.follow)
      .filter(({ node }) => node.kind === 'text')
      .flatMap(classSettings);
  }
  // Only in Compose are `colors` a widget's set of colours. Elsewhere they are a gradient's.
  const isGradient = label === 'colors' && (language !== 'kotlin' || isList(value.node));
  if (BUNDLE.test(label) && !isGradient) {
    const isType =
      TEXT_STYLE.test(label) ||
      (label === 'style' && (role === 'text' || (role === 'field' && language === 'dart')));
    const inner = isType
      ? 'text'
      : label === 'iconTheme'
        ? 'icon'
        : language === 'script' && role !== 'icon'
          ? 'text'
          : role === 'text'
            ? 'text'
            : 'group';
    const found = bundleSettings(value, { ...context, role: inner })
      // In a text style, `height` is that of a line.
      .filter(({ facet }) => !isType || language === 'script' || facet !== 'height');
    const direct = label === 'style' && language === 'kotlin' ? setBeside(value, context) : [];
    return [...found, ...(isType ? libraryType(value, found, evaluator) : [])].map((setting) => ({
      ...setting,
      part: setting.part ?? partNamed(label),
      doubt: setting.doubt + stateDoubt(label) + Number(direct.includes(setting.facet)),
    }));
  }
  const ends = evaluator.follow(value);
  if (ends.every(({ node }) => isNull(node))) return [];
  const { isSelected } = evaluator.project.screen;
  const isOtherState = isSelected !== undefined && (isSelected ? UNSELECTED : SELECTED).test(label);
  const settings = settingNamed(label === 'colors' ? 'gradient' : label, value, role).map(
    (each) => ({ ...each, doubt: each.doubt + Number(isOtherState) }),
  );
  const [setting] = settings;
  const [end] = ends;
  if (!setting || !end) return [];
  if (setting.sides && setting.facet !== 'spacing') return withSides(setting, end);
  const isShape = setting.facet === 'corners' || setting.facet === 'border';
  return isShape && language === 'dart' && /shape|border$/i.test(label)
    ? shapeSettings(setting, context)
    : settings;
}

/** What a library's element takes without a name. */
function positionalSettings(call: Value, context: Context): Setting[] {
  const { role, evaluator } = context;
  const { language } = fileOf(call.node);
  const given = positionalArguments(call.node);
  const at = (node: Expression, facet: Facet, doubt = 0): Setting[] => [
    { facet, at: node, value: valueAt(node, call.frame), doubt },
  ];
  return given.flatMap((node, position) => {
    const value = valueAt(node, call.frame);
    if (isSpread(node))
      return node.children.flatMap((part) => bundleSettings(valueAt(part, call.frame), context));
    const head = /^[mM]odifier$/.test(headOf(node).name);
    if (head) return modifierSettings(value, role, evaluator);
    if (language === 'script')
      return role === 'text' || node.kind === 'text' ? at(node, 'wording') : [];
    if (position === 1 && role === 'icon') return at(node, 'wording', 1);
    if (position > 0) return [];
    if (role === 'text') return at(node, 'wording');
    if (role === 'icon') return at(node, 'icon');
    if (role === 'spacer') return at(node, 'size');
    // A lambda in the brackets is the click. One after them is the content.
    const isClick = role === 'button' && node !== call.node.children.at(-1);
    return isClick && firstLineOf(node) <= call.node.line + 1 ? at(node, 'action') : [];
  });
}

function headOf(node: Expression): Expression {
  return node.receiver ? headOf(node.receiver) : node;
}

/** What Flutter's `ThemeData` sets for every widget of a kind, as in `cardTheme`. */
export function widgetThemeSettings(
  call: Value,
  name: string,
  role: Role,
  evaluator: Evaluator,
): Setting[] {
  if (fileOf(call.node).language !== 'dart' || !/^(button|surface|field)$/.test(role)) return [];
  const kind = role === 'field' ? 'InputDecoration' : name.replace(/^.+(Chip|Dialog)$/, '$1');
  const field = `${kind.charAt(0).toLowerCase()}${kind.slice(1)}Theme`;
  return flutterThemes(valueAt(call.node), evaluator.project)
    .slice(0, 1)
    .flatMap((theme) => memberValues(theme, field, evaluator))
    .flatMap(({ node, frame }) =>
      bundleSettings(valueAt(node, frame), { role, evaluator, depth: 0 }),
    )
    .map((setting) => ({ ...setting, style: undefined, doubt: setting.doubt + FROM_THEME }));
}

/** All that the arguments of a Compose, Flutter or React Native element set. */
export function callSettings(call: Value, role: Role, evaluator: Evaluator): Setting[] {
  const context = { role, evaluator, depth: 0 };
  const named = call.node.children.flatMap((node) =>
    node.label && !/^(child|children|content|body|builder)$/.test(node.label)
      ? argumentSettings(node.label, valueAt(node, call.frame), context)
      : [],
  );
  return [...positionalSettings(call, context), ...named];
}
