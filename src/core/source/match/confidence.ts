import { FAIR_FIT } from './hits';
import { isViewId, type LineMatch } from './line-match';

/** The rest of the screen speaks for a line from this much support on. */
const SUPPORTED = 0.2;

/** As `textLength` counts it. A lone "!" or "3" is in too many places to be sure of. */
const ONE_LETTER = Math.log1p(1);

/** Whether another match tells the same story as the first, and so is no rival. */
function agrees(first: LineMatch, other: LineMatch): boolean {
  const { setsView, setOnThisView, readsProperty, declaresProperty } = other.features;
  // A view, and the code that fills it.
  if (first.basis === 'label' && isViewId(first)) return !isViewId(other);
  if (first.features.setOnThisView) return Boolean(isViewId(other) || setsView || setOnThisView);
  // A property, and the call that reads it.
  if (first.features.readsProperty && declaresProperty) return true;
  if (first.features.declaresProperty && readsProperty) return true;
  // A component's call, and the tag inside it.
  if (
    first.hits[0]?.byTag === false &&
    other.hits[0]?.byTag &&
    first.call?.name === other.unit.name
  )
    return true;
  // A datum, and the call that shows it.
  return first.basis !== 'position' && other.basis === 'position' && first.support > SUPPORTED;
}

/** @param matches best first */
export function rivalsOfFirst([first, ...others]: LineMatch[]): LineMatch[] {
  return others.filter((other) => first && !agrees(first, other));
}

/** How likely the first match is right, against its rivals and against there being no line at all. */
export function probabilityOfFirst(matches: LineMatch[], noSource: number): number {
  const score = matches[0]?.score ?? 0;
  return score / rivalsOfFirst(matches).reduce((sum, rival) => sum + rival.score, score + noSource);
}

/** Only a line that writes the element's text or id, where the app can show it, is ever sure. */
export function canBeHigh({ basis, hits, features }: LineMatch): boolean {
  const { closedDialog, outsideBuild, otherApp, otherPlatform, rowWithoutUse, keyOrRoute } =
    features;
  if (closedDialog || outsideBuild || otherApp || otherPlatform || rowWithoutUse || keyOrRoute)
    return false;
  if (features.inWebView) return false;
  if (basis !== 'label' && basis !== 'control') return false;
  return hits.some(
    (hit) =>
      !hit.features.wordlessTemplate &&
      Number(hit.features.textLength ?? Infinity) > ONE_LETTER &&
      !hit.features.androidId &&
      (hit.quality > FAIR_FIT || (hit.how === 'template' && hit.features.testTag)),
  );
}

export function strengthOf(match: LineMatch): 'STRONG' | 'MEDIUM' | 'WEAK' {
  const { basis, hits, support } = match;
  if (basis === 'position') return support > 2 * SUPPORTED ? 'MEDIUM' : 'WEAK';
  if (canBeHigh(match) && support >= SUPPORTED) return 'STRONG';
  return hits.some(({ quality }) => quality > FAIR_FIT) || support >= SUPPORTED ? 'MEDIUM' : 'WEAK';
}
