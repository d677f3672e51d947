import type { Confidence } from '../../schema/fields';
import { PROPERTY_KINDS, type PropertyKind, type PropertyLine } from '../../schema/property';
import type { Screen } from '../../schema/screen';
import { isControl } from '../../screen/node';
import { textOf as writtenText } from '../index/texts';
import type { LineMatch } from '../match/line-match';
import { descendantsOf } from '../match/screen-nodes';
import { ANY, NUMBER } from '../syntax/outline';
import { CHOOSERS, type Choice } from './choices';
import { gapChoices } from './gaps';
import { stopsOf } from './lines';
import { hasText, Placing, type ScreenSource } from './placing';
import { intentsOf, type Intent, type Pointee } from './request/intents';
import { readRequest, type Request } from './request/request';
import { usesOf } from './sharing';
import { isPainted, surfaceOf, textOf } from './surroundings';
import { partUnder, screenNodeOf, targetOf, type Pointing, type Target } from './target';
import { Evaluator } from './values/evaluator';
import { fileOf, ParsedFiles } from './values/parsed-files';
import { Project, type Anchor } from './values/project';

export interface Question extends Pointing {
  comment: string;
  /** In the first of its leads. */
  confidence: Confidence;
  screen?: Pick<Screen, 'widthPx' | 'heightPx' | 'densityDpi'>;
}

/** A property's line, with what an edit surface says of it. */
export interface Finding extends PropertyLine {
  /** As `"color" of Text`. */
  basis: string;
  role: 'element' | 'component' | 'definition' | 'text';
  /** The names of the element and of those around it. */
  around?: string;
}

export interface Inspection {
  findings: Record<PropertyKind, Finding[]>;
  intents: Intent[];
}

const MAX_LINES = 4;
/** A rival that costs this much more leaves no doubt. One that costs far more is not listed. */
const CLEAR_MARGIN = 0.3;
const LISTED_MARGIN = 2.2;
const SURE_COST = 0.45;
const NEIGHBOURS = 3;

const parsedFor = new WeakMap<ScreenSource, ParsedFiles>();

function anchorsOf({ node, tap, leads }: Pointing, source: ScreenSource): Anchor[] {
  const { shown } = source.match;
  const selected = screenNodeOf(node, shown);
  const linesOf = (found: LineMatch[], weight: number): Anchor[] =>
    (found[0]?.basis === 'position' ? [] : (found[0]?.hits ?? [])).map(({ unit, mention }) => ({
      path: unit.file.path,
      line: mention.line,
      weight,
    }));
  if (!selected) return linesOf(leads, 1);
  const labelled = shown.filter(hasText);
  const { order } = partUnder(selected, tap) ?? selected;
  const next = labelled.findIndex((each) => each.order >= order);
  const at = next < 0 ? labelled.length : next;
  const own = descendantsOf(selected.control ?? selected)
    .filter(hasText)
    .slice(0, 4);
  const near = labelled.slice(Math.max(0, at - NEIGHBOURS), at + NEIGHBOURS + 1);
  return [
    ...linesOf(leads, 1),
    ...[...new Set([...own, ...near])].flatMap((each) =>
      linesOf(
        source.leads({ node: each.node, bounds: each.node.boundsInWindow }),
        own.includes(each) ? 0.8 : 0.4 / (1 + Math.abs(labelled.indexOf(each) - at) / 4),
      ),
    ),
  ];
}

/** The lines that write the text: its row in a string table, and the line that names that row. */
function writtenWording({ leads, confidence }: Question, project: Project): Finding[] {
  const [first] = leads;
  const [hit] =
    first?.basis === 'position'
      ? []
      : leads.slice(0, 3).flatMap(({ hits }) => hits.filter(({ byTag }) => !byTag));
  if (!hit) return [];
  const { via, unit, mention, call } = hit;
  // A layout's text is matched at its element, and written in an attribute.
  const line = (unit.file.path.endsWith('.xml') && call?.args[mention.arg]?.line) || mention.line;
  const common = {
    value: `"${writtenText(via ?? hit)
      .replaceAll(ANY, '…')
      .replaceAll(NUMBER, '…')
      .slice(0, 58)}"`,
    confidence: confidence === 'HIGH' && !first?.hits.includes(hit) ? 'MEDIUM' : confidence,
    role: 'text',
  } as const;
  const written = {
    ...common,
    repoFile: unit.file.path,
    line,
    basis: 'the text is written on this line',
  };
  if (!via) return [written];
  const uses = project.index.texts.references(via.entry.key).length;
  return [
    {
      ...common,
      repoFile: via.file.path,
      line: via.entry.line,
      basis: `the text is "${via.entry.key}"`,
      sharedBy: uses > 1 ? uses : undefined,
    },
    {
      ...written,
      confidence: atMost(common.confidence, 'MEDIUM'),
      basis: 'the text is named on this line',
    },
  ];
}

const ORDER: Confidence[] = ['NONE', 'LOW', 'MEDIUM', 'HIGH'];

export function atMost(confidence: Confidence, limit: Confidence): Confidence {
  return ORDER.indexOf(confidence) > ORDER.indexOf(limit) ? limit : confidence;
}

function findingsOf(
  choices: Choice[],
  target: Target | undefined,
  found: Confidence,
  evaluator: Evaluator,
): Finding[] {
  const sorted = choices.toSorted((a, b) => a.cost - b.cost);
  const [best] = sorted;
  if (!best) return [];
  // Where something sets it, the place where it could be added is not worth a line.
  const listed = sorted
    .filter(
      (each) =>
        each === best ||
        (each.setting && !each.element.isComponent && each.cost < best.cost + LISTED_MARGIN),
    )
    .slice(0, 5);
  const stops = listed.map((choice) => stopsOf(choice, target, evaluator));
  const near = (at: number): boolean =>
    Math.abs((stops[at]?.[0]?.line ?? 0) - (stops[0]?.[0]?.line ?? 0)) <= 1;
  const rival = listed.find((_, at) => at > 0 && !near(at));
  const isClear =
    best.setting &&
    target?.sure &&
    best.cost <= SURE_COST &&
    (rival?.cost ?? Infinity) - best.cost >= CLEAR_MARGIN;

  const findings = listed.flatMap(({ element, setting }, rank) =>
    (stops[rank] ?? []).slice(0, rank === 0 ? 3 : 1).map((stop, at): Finding => {
      const limit = rank > 0 ? 'LOW' : at === 0 && isClear ? 'HIGH' : 'MEDIUM';
      const uses = usesOf(stop, evaluator.project);
      const name =
        setting?.at.label === 'modifier' ? setting.at.name : (setting?.at.label ?? setting?.facet);
      const inComponent = uses > 1 && !stop.name && target && stop.node !== target.matched.node;
      return {
        repoFile: fileOf(stop.node).path,
        line: stop.line,
        value: stop.value,
        confidence: atMost(found, limit),
        absent: setting ? undefined : true,
        sharedBy: uses > 1 ? uses : undefined,
        basis: !setting
          ? `nothing sets it; add it to ${element.name}`
          : stop.isDefinition
            ? 'that value is defined here'
            : `"${name}" of ${element.name}`,
        role: stop.isDefinition ? 'definition' : inComponent ? 'component' : 'element',
        around: [element, element.parent].map((each) => each?.name).join(),
      };
    }),
  );
  return distinctLines(findings);
}

function distinctLines(findings: Finding[]): Finding[] {
  const isFirst = ({ repoFile, line }: Finding, at: number): boolean =>
    findings.findIndex((each) => each.repoFile === repoFile && each.line === line) === at;
  return findings.filter(isFirst).slice(0, MAX_LINES);
}

function pointeeOf(target: Target | undefined, { node }: Question, request: Request): Pointee {
  const control = node !== undefined && isControl(node);
  const role = (target?.leaf ?? target?.box)?.role;
  const isBareText = node !== undefined && !control && node.text.length > 0;
  const kind =
    role === 'icon' || (target?.leaf && !textOf(target))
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
    const written = kind === 'wording' ? writtenWording(question, project) : [];
    if (written.length > 0 || !target) return written;
    return findingsOf(
      CHOOSERS[kind](target, request),
      target,
      kind === 'wording' ? 'LOW' : confidence,
      evaluator,
    );
  };
  for (const kind of PROPERTY_KINDS) found.findings[kind] = listFor(kind);
  found.intents = intentsOf(request, pointeeOf(target, question, request));
}

/** Every property of what was pointed at. @param read gives a source file's text */
export async function inspect(
  question: Question,
  source: ScreenSource,
  read: (path: string) => Promise<string | undefined>,
): Promise<Inspection> {
  const files = parsedFor.get(source) ?? new ParsedFiles();
  parsedFor.set(source, files);
  const { match } = source;
  const { widthPx = 0, heightPx = 0, densityDpi } = question.screen ?? {};
  const project = new Project(match.index, files, {
    landscape: widthPx > heightPx,
    smallestWidthDp: densityDpi && (Math.min(widthPx, heightPx) * 160) / densityDpi,
    anchors: anchorsOf(question, source),
    presence: (unit) => match.presence(unit),
  });
  const request = readRequest(question.comment);
  const empty = PROPERTY_KINDS.map((kind) => [kind, []]);
  const found: Inspection = { findings: Object.fromEntries(empty), intents: [] };
  await files.complete(
    () => inspectNow(question, request, new Placing(new Evaluator(project), source), found),
    read,
  );
  return found;
}
