import type { Expression } from '../../syntax/expression';
import type { Value } from '../values/value';
import { ALL_SIDES, type Facet, type Role, type Setting, type Side } from './element';

/**
 * What an argument, attribute, style key or setter sets, in any toolkit. Names are matched in lower
 * case, without `layout_`. The first match wins. The number is the doubt that it is the line meant.
 */
const FACETS: [RegExp, Facet | undefined, number?][] = [
  [
    /^include|^clip|ripple|splash|highlight|overlay|cursor|scrim|tintmode|surfacetint|indicator(?!color)|duration|constraint(?!width|height|dimension)/,
    undefined,
  ],
  [
    /^on(click|tap|press(ed)?|(checked|value)?changed?|(item|destination|tab)?select(ed)?|toggle|(preference|item|menuitem|seekbar)(click|change))(listener)?$/,
    'action',
  ],
  [
    /^(on(long|double)|onpress(in|out)|ontap(down|up|cancel)|ondismiss|onfocus|onblur|onlayout|ontextlayout|onhover|ontouch|onkey|on(scroll|error|load|refresh|end|momentum))/,
    'action',
    2,
  ],
  [/^on[a-z]+$|^(href|fragment)$|click(ed)?listener$/, 'action', 0.5],
  [/(font|text)size$/, 'font-size'],
  [/fontweight$|^(textstyle|typeface)$/, 'font-weight'],
  [
    /^(fontfamily|fontstyle|lineheight|letterspacing|linespacing\w*|textallcaps|texttransform|textdecoration\w*)$/,
    'font',
  ],
  [/(corner|border\w*)radius$|^(shape|radius|cornersize\w*|shapeappearance\w*)$/, 'corners'],
  [/^(border|side|stroke|boxstroke|\w+border)(\w*width|\w*color|style)?$/, 'border'],
  [/elevation$|^(box)?shadows?(radius|opacity|offset|color)?$/, 'elevation'],
  [
    /^(drawable|icon|compounddrawable)padding$|spacing(horizontal|vertical)?$|gap$|arrangement$|^(divider(height)?|itemdecoration|itemseparatorcomponent|separatorbuilder)$/,
    'spacing',
  ],
  [/^(mainaxisalignment|justifycontent)$/, 'spacing', 2],
  [/padding|^contentinset/, 'padding'],
  [/^margin|^inset(top|bottom|left|right)$/, 'margin'],
  [/(icon|image)size$/, 'icon-size'],
  [/^(fixed|minimum|fab|fabcustom)?size$|^dimension$/, 'size'],
  [/^((toolbar|expanded|item|row|bar)?height|itemextent|mainaxisextent)$/, 'height'],
  [/^width$/, 'width'],
  [/^(chip)?(min|max|minimum)height$/, 'height', 0.4],
  [/^(min|max|minimum)width$/, 'width', 0.4],
  [/aspectratio$|dimensionratio$|^(mini|scale|visualdensity|dense)$/, 'size', 0.8],
  [
    /backgroundtint(list)?$|(background|container|fill|tile|card|bg|chip|track)colou?r$|^(background(resource|drawable)?|gradient|brush|bg)$/,
    'background',
  ],
  [/^(selected|active|indicator|thumb)color$/, 'background', 0.6],
  [/tint(list|color)?$|icon(content)?color$|^colorfilter$/, 'tint'],
  [
    /(text|content|foreground|label|title|item|headline|supporting|placeholder)colou?r(hint)?$/,
    'ink',
  ],
  [
    /^(imagevector|painter|bitmap|model|src(compat)?|source|image(url|resource|drawable|bitmap|uri)?|asset|logo|\w*icon(res|resource|data|name|id|drawable)?|drawable(start|end|left|right|top|bottom)(compat)?|compounddrawables\w*|backgroundimage)$/,
    'icon',
  ],
  [/^(text|title|subtitle|label|hint|placeholder|summary|message|value|data|\w+text)$/, 'wording'],
  [/^(contentdescription|tooltip|semantics?label|accessibilitylabel)$/, 'wording', 1],
];

const OTHER_STATE = /disabled|error|pressed|hover|dragged|scrolled|(?<!un)focused/;
const PART =
  /subtitle|title|hint|placeholder|summary|helper|supporting|navigation|leading|trailing|prefix|suffix|action/;
const SAME_PART: Record<string, string> = {
  placeholder: 'hint',
  summary: 'subtitle',
  supporting: 'subtitle',
  prefix: 'leading',
  navigation: 'leading',
  suffix: 'trailing',
  action: 'trailing',
};
/** They leave the size to the content or the parent. */
const NO_SIZE = /^(match_parent|fill_parent|wrap_content|0dp|infinity|maxFinite|100%)$/i;

const SIDES: [RegExp, Side[]][] = [
  [/horizontal|^(column|crossaxis)/, ['start', 'end']],
  [/vertical|^(row|run|mainaxisspacing)/, ['top', 'bottom']],
  [/top/, ['top']],
  [/bottom/, ['bottom']],
  [/start|left/, ['start']],
  [/end|right/, ['end']],
];

export function sidesOf(label: string): Side[] {
  return SIDES.find(([pattern]) => pattern.test(label.toLowerCase()))?.[1] ?? ALL_SIDES;
}

export function partNamed(label: string): string | undefined {
  const part = PART.exec(label.toLowerCase())?.[0];
  return part && (SAME_PART[part] ?? part);
}

export function stateDoubt(label: string): number {
  return OTHER_STATE.test(label.toLowerCase()) ? 2 : 0;
}

/** What a plain `color`, `size` or `name` is depends on what has it. */
function ownFacet(name: string, role: Role): Facet | undefined {
  if (name === 'color') return role === 'text' ? 'ink' : role === 'icon' ? 'tint' : 'background';
  if (name === 'height' && role === 'text') return undefined;
  return name === 'name' && role === 'icon' ? 'icon' : undefined;
}

/** The setting that a named argument or attribute is, if it is one. */
export function settingNamed(
  label: string,
  value: Value,
  role: Role,
  at: Expression = value.node,
): Setting[] {
  const name = label.toLowerCase().replace(/^layout_(constraint(?=width|height))?|_/g, '');
  const [, listed, listedDoubt = 0] = FACETS.find(([pattern]) => pattern.test(name)) ?? [];
  const facet = ownFacet(name, role) ?? listed;
  if (!facet || (facet === 'action' && !/^on[A-Z]|^href$|^fragment$|Listener$/.test(label)))
    return [];
  const { name: written } = value.node;
  const isEmpty = /^(@null|transparent|@android:color\/transparent)$|selectableItem/i.test(written);
  const isZero = /^0(\.0)?(dp)?$/.test(written) && /^(padding|margin|spacing)$/.test(facet);
  const unspaced = facet === 'spacing' && /arrangement$/.test(name) && /^[A-Z]/.test(written);
  const doubt =
    listedDoubt +
    (facet === 'action' ? 0 : stateDoubt(name)) +
    Number(NO_SIZE.test(written)) +
    Number(isEmpty || isZero) +
    (unspaced ? 2 : 0);
  const hasSides = facet === 'padding' || facet === 'margin' || facet === 'spacing';
  return [
    { facet, at, value, doubt, part: partNamed(name), sides: hasSides ? sidesOf(name) : undefined },
  ];
}

/** A padding with named sides, as a whole and side by side. @param insets the call that has the sides */
export function withSides(setting: Setting, insets: Value): Setting[] {
  const named = insets.node.children.filter(({ label }) => label && label !== 'all');
  if (insets.node.kind !== 'call' || named.length === 0) return [setting];
  const details = named.map((node) => ({
    ...setting,
    at: node,
    value: { ...insets, node, trail: [] },
    sides: sidesOf(node.label ?? ''),
    isDetail: true,
  }));
  const sides = ALL_SIDES.filter((side) => details.some((each) => each.sides.includes(side)));
  const isHere = insets.trail.length === 0;
  return [{ ...setting, sides }, ...(isHere ? details : [])];
}
