import { minBy, present } from '../lists';
import type { Confidence } from '../schema/fields';
import type { EditSurface } from '../schema/source';
import { isControl } from '../screen/node';
import { sharedPrefix, type SourceUnit } from './index/graph';
import type { ProjectIndex } from './index/link';
import type { Intent } from './intent';
import { isDrawn, type LineMatch } from './match/line-matches';
import type { Layouts, CallSite } from './match/elements';
import type { Argument, Call } from './syntax/outline';
import { surfaceAt, type SurfaceRequest } from './surface';

export type Look = Exclude<Intent, 'wording'>;

/** The arguments, modifiers and attributes that set each look. */
const SETTERS: Record<Look, RegExp> = {
  background: /background|container|^colors?$|^decoration$/i,
  colour: /^((text|content|foreground|title|icon)(Text)?)?colou?rs?$|(?<!background)tint/i,
  typography: /font|textSize|textStyle|typeface/i,
  spacing: /padding|margin|spac|gap|Arrangement|^(offset|size|height|width)$/i,
};
/** A style may set any look, or none. */
const STYLE = /^(style|textAppearance)$/;

const REASONS = {
  background: 'STYLE_INTENT',
  colour: 'STYLE_INTENT',
  typography: 'TYPOGRAPHY_INTENT',
  spacing: 'LAYOUT_INTENT',
} as const;

/** The calls that can set the target's look, nearest first. Only spacing can come from a parent. */
function sitesOf(
  { unit, call }: LineMatch,
  look: Look,
  control: boolean,
  layouts: Layouts,
): (CallSite & { own: boolean })[] {
  const chain: Call[] = [];
  for (let each = call; each && chain.length < 4; each = unit.file.outline.calls[each.parent])
    chain.push(each);
  const at = control
    ? Math.max(
        0,
        chain.findIndex(({ clickable }) => clickable),
      )
    : 0;
  const [own, ...parents] = chain.slice(at);
  if (!own) return [];
  const component = layouts.graph.component(own, unit);
  const inside = (component ? layouts.elementsOf(component).slice(0, 30) : []).filter(
    ({ call: { widget } }) => (widget === 'text') === (look === 'typography' || look === 'colour'),
  );
  const around =
    look === 'spacing' ||
    (look === 'background' && own.widget === 'text' && !unit.file.path.endsWith('.xml'))
      ? parents.slice(0, 2)
      : [];
  return [
    { unit, call: own, own: true },
    ...[...inside, ...around.map((parent) => ({ unit, call: parent }))].map((site) => ({
      unit: site.unit,
      call: site.call,
      own: false,
    })),
  ];
}

/** Where a named colour, dimension or style is given its value. */
function definitionOf(
  { code }: Argument,
  look: Look,
  from: SourceUnit,
  { graph, texts }: ProjectIndex,
): { path: string; line: number } | undefined {
  // A theme's slot is set in several schemes, none of which is the one definition.
  if (/^\w*Theme\./.test(code)) return undefined;
  const resource = /^@\w+\/([\w.]+)/.exec(code)?.[1]?.replaceAll('.', '_');
  for (const word of resource ? [resource] : (code.match(/[A-Za-z_]\w{2,}/g) ?? []).toReversed()) {
    const values = (texts.definitions.get(word) ?? []).filter(
      ({ entry }) => entry.kind === 'value',
    );
    const constants = from.parameters.includes(word)
      ? []
      : graph
          .named(word)
          .filter((unit) => !unit.draws && (!unit.owner || code.includes(`${unit.owner}.`)));
    const found = [
      // A style's rows are named after what they set.
      ...values.map(({ file, entry }) => ({
        path: file.path,
        line: entry.line,
        sets: SETTERS[look].test(entry.text),
      })),
      ...constants.map(({ file, line }) => ({ path: file.path, line, sets: false })),
    ];
    const best = minBy(
      found,
      ({ path, sets }) =>
        -sharedPrefix(path, from.file.path) - Number(sets) / 2 + Number(path.includes('/values-')),
    );
    if (best) return best;
  }
  return undefined;
}

function kindOf(
  look: Look,
  { node }: SurfaceRequest,
  { unit, call }: LineMatch,
): EditSurface['kind'] {
  if (look === 'spacing') return 'SPACING';
  if (look === 'typography') return 'TYPOGRAPHY';
  const parent = unit.file.outline.calls[call?.parent ?? -1];
  if (/chip|badge|pill/i.test([node?.testTag, unit.name, call?.name, parent?.name].join()))
    return 'CHIP_COLOR';
  return look === 'background' ? 'CONTAINER_COLOR' : 'TEXT_COLOR';
}

function atMostMedium(confidence: Confidence): Confidence {
  return confidence === 'HIGH' ? 'MEDIUM' : confidence;
}

/** The argument that sets a look, and then the named value behind it. */
export function lookSurfaces(
  asked: Look,
  request: SurfaceRequest,
  index: ProjectIndex,
  layouts: Layouts,
): EditSurface[] {
  const { comment, node, leads } = request;
  // A datum has no looks. The element that shows it has.
  const lead = leads.find((each) => each.basis !== 'label' || isDrawn(each, layouts)) ?? leads[0];
  const control =
    node !== undefined && isControl(node) && !/\b(text|label|font|icon)\b|글자|文字/i.test(comment);
  // "Make this button green" means its fill.
  const look = asked === 'colour' && control ? 'background' : asked;
  const sites = sitesOf(lead, look, control && look !== 'typography', layouts);
  const [found] = sites.flatMap((site) => {
    const all = [...site.call.args, ...(site.call.modifiers ?? [])];
    // A text's own `color` is its ink.
    const sets = ({ name = '' }: Argument): boolean =>
      SETTERS[look].test(name) &&
      !(look === 'background' && name === 'color' && site.call.widget === 'text');
    const argument =
      all.find(sets) ??
      all.find(({ name = '' }) => STYLE.test(name) && (site.own || look !== 'spacing'));
    return argument ? [{ ...site, argument }] : [];
  });

  const { unit } = found ?? lead;
  const inComponent = unit !== lead.unit;
  const kind = kindOf(look, request, lead);
  const base = lead.basis === 'position' && lead.support < 0.4 ? 'LOW' : request.confidence;
  const direct = found?.own && lead === leads[0] && !STYLE.test(found.argument.name ?? '');
  const definition = found && definitionOf(found.argument, look, unit, index);

  return present<EditSurface>([
    {
      kind,
      role: inComponent ? 'COMPONENT_DEFINITION' : 'LAYOUT_OR_STYLE',
      ...surfaceAt(unit.file.path, found?.argument.line ?? sites[0]?.call.line ?? lead.line),
      confidence: direct ? base : atMostMedium(base),
      reasons: [REASONS[look], inComponent ? 'COMPONENT_DEFINITION' : 'CALL_SITE'],
      confidenceBasis: found
        ? `"${found.argument.name}" of ${found.call.name}`
        : 'nothing sets it here, so it comes from a default',
      note: inComponent ? `this is inside ${unit.name}, so its other uses change too` : undefined,
    },
    definition && {
      kind,
      role: 'LAYOUT_OR_STYLE',
      ...surfaceAt(definition.path, definition.line),
      confidence: atMostMedium(base),
      reasons: [REASONS[look]],
      confidenceBasis: 'that value is defined here',
      note: 'edit it only if everything that uses this value should change',
    },
  ]);
}
