import { nodesOf, type Expression } from '../../syntax/expression';
import type { Evaluator } from '../values/evaluator';
import {
  itemName,
  resourceFiles,
  resourceOf,
  restingItem,
  styleItems,
  themeItems,
} from '../values/resources';
import { valueAt, type Value } from '../values/value';
import { attributeOf, contentOf } from '../values/xml-tree';
import { FROM_THEME, type Facet, type Role, type Setting } from './element';
import { partNamed, settingNamed } from './facets';

const NAMES_STYLE = /^style$|[aA]ppearance(Overlay|Active|Inactive)?$/;
const MAX_DEPTH = 3;
/** What the elements of a shape drawable set, and by which attribute. */
const SHAPE_PARTS: Record<string, [Facet, RegExp]> = {
  solid: ['background', /^color$/],
  gradient: ['background', /^startColor$/],
  corners: ['corners', /adius$/],
  stroke: ['border', /^width$/],
  padding: ['padding', /./],
};

/** What the drawable behind a background sets. Of a selector, only the resting state counts. */
export function drawableSettings(value: Value, evaluator: Evaluator, depth = 0): Setting[] {
  const resource = resourceOf(evaluator.follow(value)[0]?.node ?? value.node);
  const [root] =
    resource?.type === 'drawable' ? resourceFiles(resource, value.node, evaluator.project) : [];
  if (!root || depth > MAX_DEPTH) return [];
  const shown = root.name === 'selector' ? (restingItem(root) ?? root) : root;
  const style = { use: value.node, name: `drawable/${resource?.name}` };
  return nodesOf(shown).flatMap((node): Setting[] => {
    const isMask = node.parent?.parent && attributeOf(node.parent.parent, 'id')?.endsWith('mask');
    if (node.label === 'drawable') return drawableSettings(valueAt(node), evaluator, depth + 1);
    const [facet, attribute] = (node.kind === 'call' && SHAPE_PARTS[node.name]) || [];
    const at = node.children.find(({ label }) => label && attribute?.test(label));
    return facet && at ? [{ facet, at, value: valueAt(at), style, doubt: isMask ? 0.5 : 0 }] : [];
  });
}

function styleSettings(
  use: Expression,
  label: string,
  role: Role,
  evaluator: Evaluator,
  depth: number,
): Setting[] {
  const [end] = evaluator.follow(valueAt(use));
  const resource = end && resourceOf(end.node);
  const items =
    resource?.type === 'style' && depth < MAX_DEPTH
      ? styleItems(resource.name, use, evaluator.project)
      : [];
  const attributes = items.flatMap((item) => {
    const content = contentOf(item);
    return content ? [{ label: itemName(item), node: content }] : [];
  });
  const style = { use, name: `style/${resource?.name}` };
  const found = attributeSettings(attributes, role, evaluator, depth + 1).map((setting) => ({
    ...setting,
    style,
  }));
  // A library's appearance is changed where it is named.
  const isType = /textAppearance/i.test(label + use.name) || (label === 'style' && role === 'text');
  const unseen: Facet[] = isType
    ? ['font-size', 'font-weight']
    : /shape/i.test(label)
      ? ['corners']
      : [];
  const missing = unseen.filter((facet) => !found.some((each) => each.facet === facet));
  return [
    ...found,
    ...missing.map((facet) => ({ facet, at: use, value: valueAt(use), doubt: 0.4 })),
  ].map((setting) => ({ ...setting, part: partNamed(label) }));
}

/** What attributes set, with their styles and drawables. An attribute hides a style's item of its name. */
function attributeSettings(
  attributes: { label: string; node: Expression }[],
  role: Role,
  evaluator: Evaluator,
  depth: number,
): Setting[] {
  const visible = attributes.filter(
    ({ label }, at) => attributes.findIndex((each) => each.label === label) === at,
  );
  const own = visible
    .filter(({ label }) => !NAMES_STYLE.test(label))
    .flatMap(({ label, node }) => {
      const settings = settingNamed(label, valueAt(node), role);
      if (label !== 'background') return settings;
      const tinted = visible.some((each) => each.label === 'backgroundTint');
      const drawn = drawableSettings(valueAt(node), evaluator);
      const fill = drawn.find(({ facet }) => facet === 'background');
      const filled = settings.map((setting) => ({
        ...setting,
        doubt: setting.doubt + (tinted ? 0.3 : 0),
      }));
      const shape = drawn.filter(({ facet }) => facet !== 'background');
      return [...(fill && !tinted ? [fill] : filled), ...shape];
    });
  const styled = visible
    .filter(({ label }) => NAMES_STYLE.test(label))
    .flatMap(({ label, node }) => styleSettings(node, label, role, evaluator, depth));
  const hidden = ({ facet, sides, part }: Setting): boolean =>
    own.some(
      (each) => each.facet === facet && each.part === part && `${each.sides}` === `${sides}`,
    );
  return [...own, ...styled.filter((setting) => !hidden(setting))];
}

/** All that the attributes of a layout's, menu's or preference screen's element set. */
export function layoutSettings(element: Expression, role: Role, evaluator: Evaluator): Setting[] {
  const attributes = element.children.flatMap((node) =>
    node.label ? [{ label: node.label, node }] : [],
  );
  return attributeSettings(attributes, role, evaluator, 0);
}

/** What the theme's `buttonStyle`, `toolbarStyle` and their kin set for every such widget. */
export function widgetStyleSettings(
  element: Expression,
  role: Role,
  evaluator: Evaluator,
): Setting[] {
  if (!/^(button|surface|field)$/.test(role) || attributeOf(element, 'style')) return [];
  const widget = element.name.replace(/^.*\.|Material|AppCompat/g, '');
  const attributes = [
    `material${widget}Style`,
    `${widget.charAt(0).toLowerCase()}${widget.slice(1)}Style`,
  ];
  const [item] = attributes.flatMap((each) => themeItems(each, element, evaluator.project));
  const use = item && contentOf(item);
  return (use ? styleSettings(use, 'style', role, evaluator, 0) : []).map((setting) => ({
    ...setting,
    style: undefined,
    doubt: setting.doubt + FROM_THEME,
  }));
}
