import { InputError } from '../../core/errors';
import { propertyNote } from '../../core/handoff/properties';
import { present } from '../../core/lists';
import type { Point } from '../../core/schema/node';
import { PROPERTY_KINDS } from '../../core/schema/property';
import type { Screen } from '../../core/schema/screen';
import { elementTree } from '../../core/screen/elements';
import { contains, frameOf } from '../../core/screen/geometry';
import { titleOf } from '../../core/screen/node';
import { explanationText } from '../../core/source/explanation-text';
import { exportIndex } from '../../core/source/index/export';
import { linkProject, type ProjectIndex } from '../../core/source/index/link';
import { problemsOf, readProject } from '../../core/source/index/read-project';
import type { SkippedPath } from '../../core/source/index/walk';
import { findSource } from '../../core/source/item-source';
import { lineKey } from '../../core/source/lines';
import { Locator } from '../../core/source/locator';
import { searchHints } from '../../core/source/search-hints';
import { checkStale, projectLines } from '../../core/source/stale';
import { describeTarget } from '../../core/target/describe';
import { newPin, onTap } from '../../core/target/placement';
import { withFindings } from '../../core/target/reliability';
import { printable } from '../../core/text';
import { projectRoot, sourceTree } from '../disk/source-tree';
import { dumpScreen, guessSize, readInput } from './input-files';

const MAX_REPORTED = 10;

async function indexProject(root: string, upstreamIndex?: string): Promise<ProjectIndex> {
  const skipped: SkippedPath[] = [];
  const files = await readProject(sourceTree(root), { onSkipped: (path) => skipped.push(path) });
  if (upstreamIndex !== undefined) {
    const { readUpstreamIndex } = await import('../../core/source/languages/upstream-index');
    files.push({
      path: upstreamIndex,
      stamp: '',
      outline: readInput(upstreamIndex, 'index', readUpstreamIndex),
    });
  }
  if (files.length === 0) {
    throw new InputError(
      `${root} has no Kotlin, Java, Dart, React Native or Android XML source. Pass the app's checkout as --project.`,
    );
  }
  const problems = problemsOf(files);
  for (const { path, problem } of problems.slice(0, MAX_REPORTED))
    console.error(`${path}: ${problem}`);
  if (problems.length > MAX_REPORTED)
    console.error(`${problems.length - MAX_REPORTED} more files had problems.`);
  return linkProject(files, skipped);
}

function screenOf(text: string, taps: Point[]): Screen {
  const screen = dumpScreen(text);
  const { width, height } = guessSize(screen);
  const frame = frameOf({ width: width * 1.2, height: height * 1.2 });
  const outside = taps.find((tap) => !contains(frame, tap));
  if (outside) {
    throw new InputError(
      `${outside.xInWindow},${outside.yInWindow} is outside its screen of about ${width}×${height}. Give --at in the dump's pixels.`,
    );
  }
  return { ...screen, widthPx: width, heightPx: height };
}

export interface LocateOptions {
  project: string;
  dump: string;
  taps: Point[];
  comment: string;
  upstreamIndex?: string;
  json: boolean;
}

/** The text that `fixthis-web locate` prints. */
export async function locate({
  project,
  dump,
  taps,
  comment,
  upstreamIndex,
  json,
}: LocateOptions): Promise<string> {
  const screen = readInput(dump, 'dump', (text) => screenOf(text, taps));
  const root = projectRoot(project, '--project');
  const index = await indexProject(root, upstreamIndex);
  const locator = new Locator(index, screen);
  const tree = elementTree(screen.roots, {
    width: screen.widthPx ?? 1,
    height: screen.heightPx ?? 1,
  });
  const linesOf = projectLines(sourceTree(root));

  const message = explanationText(locator.explanation);
  const answers = [];
  for (const tap of taps) {
    const target = { ...describeTarget(screen, newPin('', onTap(tap, tree))), comment };
    const { findings, properties } = await findSource(locator, target, linesOf, screen);
    const found = withFindings(target, findings, screen);
    const item = await checkStale(found, linesOf, async () => [], screen);
    const {
      selection,
      selectedNode,
      sourceCandidates,
      editSurfaceCandidates,
      targetReliability,
      sourceExcerpts,
    } = item;
    const hints = searchHints(item);
    answers.push({
      tap,
      selection,
      selectedNode,
      sourceCandidates,
      sourceExcerpts,
      editSurfaceCandidates,
      properties,
      targetReliability,
      searchHints: hints,
      screenExplanation: { ...locator.explanation, message },
    });
  }
  if (json) return JSON.stringify(answers, null, 2);

  const lines = answers.flatMap(
    ({ tap, selectedNode, sourceCandidates, editSurfaceCandidates, sourceExcerpts, properties }) =>
      present([
        `${tap.xInWindow},${tap.yInWindow}: ${selectedNode ? titleOf(selectedNode) : 'no element'}`,
        sourceCandidates.length === 0 && '  no source candidate',
        ...sourceCandidates.map(
          (each) =>
            `  ${each.confidence.padEnd(6)} ${lineKey(each)}  ${sourceExcerpts?.[lineKey(each)]?.slice(0, 100) ?? ''}`,
        ),
        ...editSurfaceCandidates.map(
          (each) => `  edit   ${lineKey(each)}  ${each.confidenceBasis}`,
        ),
        ...PROPERTY_KINDS.flatMap((kind) =>
          properties[kind]
            .slice(0, 1)
            .map(
              (each) => `  ${kind.padEnd(11)} ${each.repoFile}:${each.line}  ${propertyNote(each)}`,
            ),
        ),
      ]),
  );
  return present([message, ...lines])
    .map(printable)
    .join('\n');
}

/** The text that `fixthis-web index` prints. */
export async function printIndex(project: string): Promise<string> {
  const root = projectRoot(project, '--project');
  const linesOf = projectLines(sourceTree(root));
  const lines = (path: string): Promise<string[] | undefined> =>
    linesOf(path).then((found) => (Array.isArray(found) ? found : undefined));
  return JSON.stringify(await exportIndex(await indexProject(root), lines));
}
