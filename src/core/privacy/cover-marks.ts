import type { MarkedTarget } from '../marks/marked-target';
import { marksOf, type Mark } from '../schema/mark';
import type { Rect } from '../schema/node';
import type { Screen } from '../schema/screen';
import { contains, overlapArea } from '../screen/geometry';
import { allNodes, labelsOf } from '../screen/node';
import { plainTitle } from '../screen/plain-names';
import { canvasSize, findNode } from '../screen/screen';
import { collapseSpace } from '../text';

const COVERED = '[covered]';
/** A shorter text is found in many that do not quote it. */
const LEAST_QUOTE = 3;

function wordsIn(text: string): Intl.SegmentData[] {
  return [...new Intl.Segmenter(undefined, { granularity: 'word' }).segment(text)];
}

function plain(text: string): string {
  return collapseSpace(text).toLowerCase();
}

/**
 * @param isOwn the text is a new wording of the covered element. It is often the old one with a word
 * changed, so there each shared word goes.
 */
function withoutQuotes(text: string, hidden: string[], isOwn: boolean): string {
  const own = plain(text);
  const quoted = hidden
    .map(plain)
    .filter((label) => Math.min(label.length, own.length) >= LEAST_QUOTE)
    .filter((label) => own.includes(label) || label.includes(own));
  const words = new Set(
    (isOwn ? hidden.map(plain) : quoted).flatMap(wordsIn).map(({ segment }) => segment),
  );
  return wordsIn(text)
    .map(({ segment, isWordLike }) =>
      isWordLike && words.has(segment.toLowerCase()) ? COVERED : segment,
    )
    .join('')
    .replace(/\[covered\](?:[^\p{L}\p{N}]*\[covered\])+/gu, COVERED);
}

/**
 * A target's marks without what the covers of `screen` hide.
 * @param labels what the screen said under its newest cover
 */
export function coverMarks(
  target: Pick<MarkedTarget, 'bounds' | 'marks'>,
  screen: Screen,
  labels: string[],
): Mark[] | undefined {
  const { covers = [] } = screen;
  if (!target.marks || covers.length === 0) return target.marks;
  const touched = (box: Rect): boolean => covers.some((cover) => overlapArea(cover, box) > 0);
  const shown = new Set(allNodes(screen.roots).flatMap(labelsOf));
  const hidden = labels.filter((label) => !shown.has(label));
  const taken = marksOf(target, 'colour').filter(
    ({ at, unplaced }) => !unplaced && covers.some((cover) => contains(cover, at)),
  );

  return target.marks.flatMap((mark): Mark[] => {
    if (mark.kind === 'colour') return taken.includes(mark) ? [] : [mark];
    if (mark.kind === 'element') {
      const node = findNode(screen, mark.nodeUid);
      if (node) return [{ ...mark, label: plainTitle(node, canvasSize(screen)) }];
      const quotes = withoutQuotes(mark.label, hidden, false) !== mark.label;
      return [quotes || touched(mark.bounds) ? { ...mark, label: 'Element' } : mark];
    }
    if (mark.kind !== 'wanted') return [mark];
    const { wanted } = mark;
    if ('colour' in wanted)
      return taken.some(({ colour }) => colour === wanted.colour) ? [] : [mark];
    if (!('text' in wanted)) return [mark];
    const text = withoutQuotes(wanted.text, hidden, touched(target.bounds));
    return [text === wanted.text ? mark : { ...mark, wanted: { ...wanted, text, covered: true } }];
  });
}
