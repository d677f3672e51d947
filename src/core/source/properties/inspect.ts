import type { Confidence } from '../../schema/fields';
import type { Mark } from '../../schema/mark';
import { PROPERTY_KINDS, type PropertyKind } from '../../schema/property';
import type { Screen } from '../../schema/screen';
import { isControl } from '../../screen/node';
import type { Hit } from '../match/hits';
import { descendantsOf, type ScreenNode } from '../match/screen-nodes';
import { CHOOSERS } from './choices';
import { iconOf, textOf } from './contents';
import { findingsOf, writtenWording, type Finding } from './findings';
import { gapChoices } from './gaps';
import { hasText, Placing, type ScreenSource } from './placing';
import { intentsOf, type Intent, type Pointee } from './request/intents';
import { intentsWithMarks, requestWithMarks } from './request/marks';
import { readRequest, type Request } from './request/request';
import { isPainted, surfaceOf } from './surroundings';
import { partUnder, screenNodeOf, targetOf, type Pointing, type Target } from './target';
import { Evaluator } from './values/evaluator';
import { ParsedFiles, type TextReader } from './values/parsed-files';
import { Project, type Anchor } from './values/project';

export interface Question extends Pointing {
  comment: string;
  marks?: Mark[];
  /** In the first of its leads. */
  confidence: Confidence;
  screen?: Pick<Screen, 'widthPx' | 'heightPx' | 'densityDpi' | 'display'>;
}

export interface Inspection {
  findings: Record<PropertyKind, Finding[]>;
  intents: Intent[];
}

const NEIGHBOURS = 3;

const parsedFor = new WeakMap<ScreenSource, ParsedFiles>();

function anchorsOf({ node, tap, leads: [lead] }: Pointing, { match }: ScreenSource): Anchor[] {
  // A line that reads a record's field shows any record. The one on screen is where the text is written.
  const anchorsAt = ({ unit, mention, via, features }: Hit, weight: number): Anchor[] => [
    { path: unit.file.path, line: mention.line, weight },
    ...(via && features.readsProperty
      ? [{ path: via.file.path, line: via.entry.line, weight }]
      : []),
  ];
  const anchors = lead?.hits.flatMap((hit) => anchorsAt(hit, 1)) ?? [];
  const selected = screenNodeOf(node, match.shown);
  if (!selected) return anchors;
  const labelled = match.shown.filter(hasText);
  const { order } = partUnder(selected, tap) ?? selected;
  const next = labelled.findIndex((each) => each.order >= order);
  const at = next < 0 ? labelled.length : next;
  const own = descendantsOf(selected.control ?? selected)
    .filter(hasText)
    .slice(0, 4);
  const near = labelled.slice(Math.max(0, at - NEIGHBOURS), at + NEIGHBOURS + 1);
  for (const each of new Set([...own, ...near])) {
    const [best] = match.hitsOf(each);
    const weight = own.includes(each) ? 0.8 : 0.4 / (1 + Math.abs(labelled.indexOf(each) - at) / 4);
    if (best && best.score > match.noSource) anchors.push(...anchorsAt(best.hit, weight));
  }
  return anchors;
}

/** Nothing unless the node, or one beside it, says that it is selected. Many toolkits never say so. */
function isSelected(shown: ScreenNode | undefined): boolean | undefined {
  if (shown?.node.selected || shown?.parent?.node.selected) return true;
  return shown?.parent?.children.some(({ node }) => node.selected) ? false : undefined;
}

function pointeeOf(target: Target | undefined, { node }: Question, request: Request): Pointee {
  const control = node !== undefined && isControl(node);
  const role = (target?.leaf ?? target?.box)?.role;
  const isBareText = node !== undefined && !control && node.text.length > 0;
  const isIconButton =
    target &&
    control &&
    node.text.length === 0 &&
    !textOf(target, request) &&
    iconOf(target, request);
  const kind =
    role === 'icon' ||
    isIconButton ||
    target?.onPicture ||
    (target?.leaf && !textOf(target, request))
      ? 'icon'
      : target?.leaf || isBareText
        ? 'text'
        : 'box';
  // A row or a card with several labels is no button, whatever it is filled with.
  const labels =
    (node?.text.length ?? 0) + (node?.contentDescription.join().split('\n').length ?? 0);
  const surface = target && (control || request.subject === 'button') && surfaceOf(target, request);
  const isFilled = Boolean(
    surface &&
    isPainted(surface) &&
    (surface.role === 'button' || request.subject === 'button' || labels <= 2),
  );
  return { kind, isFilled, isControl: control };
}

/** One round, which fills in `found` once the target's own files are read. */
function inspectNow(
  question: Question,
  request: Request,
  placing: Placing,
  found: Inspection,
): void {
  const { evaluator } = placing;
  const { project } = evaluator;
  const placed = project.files.settled(() => targetOf(question, placing));
  if (!placed) return;
  const target = placed.result;
  const confidence = question.node && question.confidence !== 'NONE' ? question.confidence : 'LOW';
  const listFor = (kind: PropertyKind): Finding[] => {
    if (kind === 'gap')
      return findingsOf(
        gapChoices(target, question, request, placing),
        target,
        confidence,
        evaluator,
      );
    const written =
      kind === 'wording' ? writtenWording(question.leads, question.confidence, project) : [];
    if (written.length > 0 || !target) return written;
    return findingsOf(
      CHOOSERS[kind](target, request),
      target,
      kind === 'wording' ? 'LOW' : confidence,
      evaluator,
    );
  };
  for (const kind of PROPERTY_KINDS) found.findings[kind] = listFor(kind);
  found.intents = intentsWithMarks(
    intentsOf(request, pointeeOf(target, question, request)),
    question,
  );
}

/** Every property of what was pointed at. */
export async function inspect(
  question: Question,
  source: ScreenSource,
  read: TextReader,
): Promise<Inspection> {
  const files = parsedFor.get(source) ?? new ParsedFiles();
  parsedFor.set(source, files);
  const { match } = source;
  const { widthPx = 0, heightPx = 0, densityDpi } = question.screen ?? {};
  const request = requestWithMarks(readRequest(question.comment), question);
  const project = new Project(match.index, files, {
    landscape: widthPx > heightPx,
    dark: question.screen?.display?.dark,
    smallestWidthDp: densityDpi && (Math.min(widthPx, heightPx) * 160) / densityDpi,
    anchors: anchorsOf(question, source),
    isSelected: request.isSelected ?? isSelected(screenNodeOf(question.node, match.shown)),
    presence: (unit) => match.presence(unit),
  });
  const empty = PROPERTY_KINDS.map((kind) => [kind, []]);
  const found: Inspection = { findings: Object.fromEntries(empty), intents: [] };
  await files.complete(
    () => inspectNow(question, request, new Placing(new Evaluator(project), source), found),
    read,
  );
  return found;
}
