import type { Confidence } from '../../schema/fields';
import type { PropertyLine } from '../../schema/property';
import { textOf as writtenText } from '../index/texts';
import type { LineMatch } from '../match/line-match';
import { ANY, NUMBER } from '../syntax/outline';
import type { Choice } from './choices';
import { stopsOf } from './lines';
import { usesOf } from './sharing';
import type { Target } from './target';
import type { Evaluator } from './values/evaluator';
import { fileOf } from './values/parsed-files';
import type { Project } from './values/project';

/** A property's line, with what an edit surface says of it. */
export interface Finding extends PropertyLine {
  /** As `"color" of Text`. */
  basis: string;
  role: 'element' | 'component' | 'definition' | 'text' | 'table';
  /** The names of the element and of those around it. */
  around?: string;
}

const MAX_LINES = 4;
/** A rival that costs this much more leaves no doubt. One that costs far more is not listed. */
const CLEAR_MARGIN = 0.3;
const LISTED_MARGIN = 2.2;
const SURE_COST = 0.45;

/** The lines that write the text: its row in a string table, and the line that names that row. */
export function writtenWording(
  leads: LineMatch[],
  confidence: Confidence,
  project: Project,
): Finding[] {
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
      role: 'table',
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

/** The lines of the best choices. @param found the confidence in the element */
export function findingsOf(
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
