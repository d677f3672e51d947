import type { EditSurface } from '../schema/source';
import { isControl } from '../screen/node';
import type { ProjectIndex } from './index/link';
import { intentsOf } from './intent';
import { lookSurfaces } from './look-surfaces';
import type { Layouts } from './match/elements';
import { surfaceAt, type SurfaceRequest } from './surface';

/** The line that writes the text. Where the first lead is an id or a tag, another lead may have it. */
function wordingSurface({ leads, confidence }: SurfaceRequest): EditSurface {
  const [first] = leads;
  const writers =
    first.basis === 'position' ? [] : leads.flatMap(({ hits }) => hits.filter((hit) => !hit.byTag));
  const [hit] = writers;
  const common = {
    kind: 'COMPONENT_RENDERER',
    role: 'COPY_OR_DATA',
    reasons: ['SELECTED_TEXT_RENDERER'],
  } satisfies Partial<EditSurface>;
  if (!hit) {
    return {
      ...common,
      ...surfaceAt(first.unit.file.path, first.line),
      confidence: 'LOW',
      confidenceBasis: 'no line writes this text',
      note: 'it arrives at run time; follow the value that this call shows',
    };
  }
  const { via, unit, mention } = hit;
  return {
    ...common,
    ...(via ? surfaceAt(via.file.path, via.entry.line) : surfaceAt(unit.file.path, mention.line)),
    confidence: confidence === 'HIGH' && !first.hits.includes(hit) ? 'MEDIUM' : confidence,
    confidenceBasis: via ? `the text is "${via.entry.key}"` : 'the text is written on this line',
    note: via && 'every use of this key changes with it; update its translations too',
  };
}

/** Where the change that a request asks for is made, which is often not the line that shows the element. */
export function editSurfaces(
  request: SurfaceRequest,
  index: ProjectIndex,
  layouts: Layouts,
): EditSurface[] {
  const { comment, node } = request;
  const onText = node !== undefined && node.text.length > 0 && !isControl(node);
  const each = intentsOf(comment, onText).map((intent) =>
    intent === 'wording'
      ? [wordingSurface(request)]
      : lookSurfaces(intent, request, index, layouts),
  );
  const surfaces = [
    ...each.flatMap((found) => found.slice(0, 1)),
    ...each.flatMap((found) => found.slice(1)),
  ].slice(0, 2);
  return node
    ? surfaces
    : surfaces.map((surface) => ({ ...surface, role: 'VISUAL_AREA', confidence: 'LOW' }));
}
