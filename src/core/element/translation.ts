import { overlapArea } from '../screen/geometry';
import type { LayoutElement } from './layout-elements';
import type { Regions } from './regions';
import { hasWords } from './wording';

/** Two screens may well have two other icons in the same places. */
const MIN_LABELS = 3;
/** A name or a brand stays as it is. */
const MOST = 0.75;

function barLabels({ topBar, navigation, title }: Regions): LayoutElement[] {
  return [...topBar, ...navigation].filter((each) => each !== title && each.labels.some(hasWords));
}

/** The share of the labels that are in Latin letters. */
function latinShare({ topBar, body, navigation }: Regions): number {
  const labels = [...topBar, ...body, ...navigation]
    .flatMap((each) => each.labels)
    .filter(hasWords);
  const latin = labels.filter((label) => !/[^\P{L}\p{sc=Latin}]/u.test(label));
  return latin.length / labels.length;
}

/** Whether the bars say something else in the same places, or the whole screen is in another script. */
export function isTranslated(before: Regions, after: Regions): boolean {
  const ours = barLabels(before);
  const theirs = barLabels(after);
  const lost = ours.filter(({ name }) => theirs.every((other) => other.name !== name));
  if (lost.length < MOST * ours.length) return false;
  const replaced = lost.filter(({ box }) =>
    theirs.some((other) => overlapArea(box, other.box) > 0),
  );
  return replaced.length >= MIN_LABELS || Math.abs(latinShare(before) - latinShare(after)) > MOST;
}
