import { present } from '../lists';
import { mentionsOf } from './index/graph';
import type { ProjectIndex } from './index/link';
import { problemsOf, type OutlinedFile } from './index/read-project';
import { FAIR_FIT } from './match/hits';
import type { LabelBeliefs, ScreenMatch } from './match/screen-match';

/** Why a project explains little of a screen. */
export type LikelyCause =
  | { kind: 'otherApp'; packageName: string; applicationIds: string[] }
  | { kind: 'rootTooDeep' }
  | { kind: 'filesSkipped'; files: { path: string; reason: string }[]; total: number }
  | { kind: 'textNotInSource' };

/** How much of a screen a project explains. */
export interface ScreenExplanation {
  /** The screen's distinct texts and ids, and how many of them the app's source writes. */
  labels: number;
  explained: number;
  /** Set when that is little, or the folder lacks the app's texts. No candidate is HIGH then. */
  cause?: LikelyCause;
}

/** A list of records is mostly run-time text, so a few labels in one unit are enough. */
const ENOUGH_LABELS = 3;
const ENOUGH_SHARE = 0.25;
const MAX_NAMED_FILES = 3;
const CODE_FILE = /\.(kt|java|dart|[jt]sx?)$/;

const SKIP_REASONS = {
  ignored: 'A .gitignore names it.',
  worktree: 'It is a second checkout of the repository.',
};

function isExplained({ believed }: LabelBeliefs): boolean {
  const inApp = believed.filter(
    ({ hit: { quality, features } }) =>
      quality > FAIR_FIT &&
      !features.rowWithoutUse &&
      !features.wordlessTemplate &&
      !features.textAsTag,
  );
  return inApp.reduce((sum, { belief }) => sum + belief, 0) > 0.5;
}

/** No build starts here, or it is the `android` folder of a Flutter or React Native app. */
function isTooDeep({ files }: ProjectIndex): boolean {
  const roots = present(files.map(({ outline }) => outline.root));
  if (roots.length > 0) return roots.every(({ isHost }) => isHost);
  return !files.some(
    ({ path, outline }) => outline.described || (outline.module && path.includes('/')),
  );
}

/** Whether the code on screen names texts by key, and only code was read. */
function lacksTables({ likeliest, index }: ScreenMatch): boolean {
  const keys = likeliest
    .flatMap(mentionsOf)
    .filter(({ kind, value }) => kind === 'resource' && !value.startsWith('android:'));
  const hasTable = ({ path }: OutlinedFile): boolean => !CODE_FILE.test(path);
  return keys.length > 0 && !index.files.some(hasTable);
}

function causeOf(index: ProjectIndex): LikelyCause {
  const skipped = [
    ...problemsOf(index.files).map(({ path, problem }) => ({ path, reason: problem })),
    ...index.skipped.map(({ path, reason }) => ({ path, reason: SKIP_REASONS[reason] })),
  ];
  if (isTooDeep(index)) return { kind: 'rootTooDeep' };
  if (skipped.length === 0) return { kind: 'textNotInSource' };
  return { kind: 'filesSkipped', files: skipped.slice(0, MAX_NAMED_FILES), total: skipped.length };
}

/** @param otherApp the package on screen, if the project does not seem to build it */
export function explain(screen: ScreenMatch, otherApp?: string): ScreenExplanation {
  const { index } = screen;
  // Numbers and times are in no source, and Android's own ids in no app's.
  const all = [...screen.labels.values()].filter(
    ({ label: { text } }) => /\p{L}/u.test(text) && !text.startsWith('android:'),
  );
  const counts = { labels: all.length, explained: all.filter(isExplained).length };
  if (otherApp) {
    const applicationIds = index.files.flatMap(
      ({ outline }) => outline.module?.applicationIds ?? [],
    );
    return { ...counts, cause: { kind: 'otherApp', packageName: otherApp, applicationIds } };
  }
  const isLittle = counts.explained < Math.min(ENOUGH_LABELS, ENOUGH_SHARE * counts.labels);
  const isCutOff = counts.explained < counts.labels && isTooDeep(index) && lacksTables(screen);
  return isLittle || isCutOff ? { ...counts, cause: causeOf(index) } : counts;
}
