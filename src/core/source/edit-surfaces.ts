import { present } from '../lists';
import type { Confidence } from '../schema/fields';
import type { SemanticsNode } from '../schema/node';
import type { EditSurface } from '../schema/source';
import { isControl } from '../screen/node';
import { sharedPrefix, type Place } from './index/graph';
import type { ProjectIndex } from './index/link';
import { intentsOf, type Intent } from './intent';
import type { Lead } from './match/leads';
import type { Layouts, Site } from './match/steps';
import type { Argument, Call } from './outline';

type Look = Exclude<Intent, 'wording'>;

/** The arguments and attributes that set each look, the most telling first. */
const SETTERS: Record<Look, RegExp[]> = {
  background: [/background|container|^colors$|^decoration$/i, /^color$/, /^(modifier|style)$/],
  colour: [
    /^(text|content|foreground)?colou?r$|tint/i,
    /colou?r|background/i,
    /^(style|textAppearance)$/,
  ],
  typography: [/font|textSize|textStyle|typeface/i, /^(style|textAppearance)$/],
  spacing: [/padding|margin|spac|gap|Arrangement/i, /^(modifier|style|layout_height|height)$/],
};

const REASONS = {
  background: 'STYLE_INTENT',
  colour: 'STYLE_INTENT',
  typography: 'TYPOGRAPHY_INTENT',
  spacing: 'LAYOUT_INTENT',
} as const;

export interface SurfaceRequest {
  comment: string;
  node?: SemanticsNode;
  lead: Lead;
  /** The best lead that is an element. A datum has no looks. */
  drawn?: Lead;
  confidence: Confidence;
}

function at(path: string, line: number): Pick<EditSurface, 'file' | 'repoFile' | 'line'> {
  return { file: path, repoFile: path, line };
}

function wordingSurface({ lead, confidence }: SurfaceRequest): EditSurface {
  const via = lead.hits.find((hit) => hit.via && hit.mention.channel !== 'tag')?.via;
  const written = lead.hits.find(
    ({ mention }) => mention.kind !== 'id' && mention.channel !== 'tag',
  );
  const [basis, note] = via
    ? [
        `the text is "${via.entry.key}"`,
        'every use of this key changes with it; update its translations too',
      ]
    : written
      ? ['the text is written on this line', undefined]
      : [
          'no line writes this text',
          'it arrives at run time; follow the value that this call shows',
        ];
  return {
    kind: 'COMPONENT_RENDERER',
    role: 'COPY_OR_DATA',
    ...(via
      ? at(via.file.path, via.entry.line)
      : at((written ?? lead).place.file.path, written?.mention.line ?? lead.line)),
    confidence: written ? confidence : 'LOW',
    reasons: ['SELECTED_TEXT_RENDERER'],
    confidenceBasis: basis,
    note,
  };
}

/** The calls whose arguments can set the target's look, nearest first. */
function sitesAround({ place, call }: Lead, wantsControl: boolean, layouts: Layouts): Site[] {
  const chain: Call[] = [];
  for (let each = call; each && chain.length < 3; each = place.file.outline.calls[each.parent])
    chain.push(each);
  const control = wantsControl ? chain.findIndex(({ clickable }) => clickable) : -1;
  const ordered =
    control > 0 ? [...chain.slice(control, control + 1), ...chain.slice(0, control)] : chain;
  return ordered.flatMap((each, rank) => {
    const component = rank === 0 ? layouts.graph.component(each, place) : undefined;
    const inside = component ? layouts.stepsOf(component).slice(0, 30) : [];
    const texts = inside.filter((step) => step.call.widget === 'text');
    return [{ place, call: each }, ...(wantsControl ? inside : [...texts, ...inside])];
  });
}

/** Where a named colour, dimension or style is given its value. */
function definitionOf(
  { code }: Argument,
  from: Place,
  { graph, texts }: ProjectIndex,
): { path: string; line: number } | undefined {
  const nearest = (found: { path: string; line: number }[]) =>
    found.sort(
      (a, b) => sharedPrefix(b.path, from.file.path) - sharedPrefix(a.path, from.file.path),
    )[0];
  // A theme's slot is set in several schemes, none of which is the one definition.
  if (/Theme\b/.test(code)) return undefined;
  for (const word of (code.match(/[A-Za-z_]\w{2,}/g) ?? []).toReversed()) {
    const values = (texts.definitions.get(word) ?? []).filter(
      ({ entry }) => entry.kind === 'value',
    );
    const constants = graph
      .named(word)
      .filter(({ unit }) => !unit.draws && (!unit.owner || code.includes(`${unit.owner}.`)));
    const found = nearest([
      ...values.map(({ file, entry }) => ({ path: file.path, line: entry.line })),
      ...(from.unit.parameters.includes(word) ? [] : constants).map(({ file, unit }) => ({
        path: file.path,
        line: unit.line,
      })),
    ]);
    if (found) return found;
  }
  return undefined;
}

function kindOf(look: Look, node: SemanticsNode | undefined, lead: Lead): EditSurface['kind'] {
  if (look === 'spacing') return 'SPACING';
  if (look === 'typography') return 'TYPOGRAPHY';
  const parent = lead.place.file.outline.calls[lead.call?.parent ?? -1];
  if (
    /chip|badge|pill/i.test(
      [node?.testTag, lead.place.unit.name, lead.call?.name, parent?.name].join(),
    )
  )
    return 'CHIP_COLOR';
  return look === 'background' ? 'CONTAINER_COLOR' : 'TEXT_COLOR';
}

function lookSurfaces(
  asked: Look,
  request: SurfaceRequest,
  index: ProjectIndex,
  layouts: Layouts,
): EditSurface[] {
  const { comment, node, drawn } = request;
  const lead =
    request.lead.place.unit.draws && request.lead.basis !== 'label'
      ? request.lead
      : (drawn ?? request.lead);
  const confidence = lead.basis === 'position' && lead.support < 0.4 ? 'LOW' : request.confidence;
  const control =
    node !== undefined && isControl(node) && !/\b(text|label|font|icon)\b|글자|文字/i.test(comment);
  // "Make this button green" means its fill.
  const look = asked === 'colour' && control ? 'background' : asked;
  const sites = sitesAround(
    lead,
    look === 'background' || (look === 'spacing' && control),
    layouts,
  );
  const [found] = SETTERS[look].flatMap((setter) =>
    sites.flatMap((site) =>
      site.call.args
        .filter(({ name = '' }) => setter.test(name))
        .map((argument) => ({ ...site, argument })),
    ),
  );
  const place = (found ?? sites[0] ?? lead).place;
  const line = found?.argument.line ?? sites[0]?.call.line ?? lead.line;
  const inComponent = place !== lead.place;
  const kind = kindOf(look, node, lead);
  const capped =
    confidence === 'HIGH' && (!found || inComponent || lead !== request.lead)
      ? 'MEDIUM'
      : confidence;
  const definition = found && definitionOf(found.argument, place, index);

  return present<EditSurface>([
    {
      kind,
      role: inComponent ? 'COMPONENT_DEFINITION' : 'LAYOUT_OR_STYLE',
      ...at(place.file.path, line),
      confidence: capped,
      reasons: [REASONS[look], inComponent ? 'COMPONENT_DEFINITION' : 'CALL_SITE'],
      confidenceBasis: found
        ? `"${found.argument.name}" sets it here`
        : 'nothing sets it here, so it comes from a default',
      note: inComponent
        ? `this is inside ${place.unit.name}, so its other uses change too`
        : undefined,
    },
    definition && {
      kind,
      role: 'LAYOUT_OR_STYLE',
      ...at(definition.path, definition.line),
      confidence: capped === 'HIGH' ? 'MEDIUM' : capped,
      reasons: [REASONS[look]],
      confidenceBasis: 'that value is defined here',
      note: 'edit it only if everything that uses this value should change',
    },
  ]);
}

/** Where the change that a request asks for is made, which is often not the line that shows the element. */
export function editSurfaces(
  request: SurfaceRequest,
  index: ProjectIndex,
  layouts: Layouts,
): EditSurface[] {
  const each = intentsOf(request.comment).map((intent) =>
    intent === 'wording'
      ? [wordingSurface(request)]
      : lookSurfaces(intent, request, index, layouts),
  );
  const surfaces = [
    ...each.flatMap((found) => found.slice(0, 1)),
    ...each.flatMap((found) => found.slice(1)),
  ].slice(0, 2);
  return request.node
    ? surfaces
    : surfaces.map((surface) => ({ ...surface, role: 'VISUAL_AREA', confidence: 'LOW' }));
}
