import { groupBy, present } from '../lists';
import { letterOf, markedTargetOf, placedElements } from '../marks/marked-target';
import { describeMarks } from '../marks/wording';
import type { Item } from '../schema/item';
import { marksOf, type MarkOf } from '../schema/mark';
import type { Screen } from '../schema/screen';
import type { ElementSource } from '../schema/source';
import { lineKey } from '../source/lines';
import { isBlank } from '../text';
import { box, NO_REQUEST } from './format';

const NO_WORDS = '(No words. The marks or pictures are the request.)';

/** An item's comment, or a line that says why it has none. */
export function requestOf({ comment, marks, pictures }: Item): string {
  if (!isBlank(comment)) return comment;
  return marks?.length || pictures?.length ? NO_WORDS : NO_REQUEST;
}

function describeSource(source: ElementSource): string {
  const { staleReason, confidence } = source;
  return `${lineKey(source)} (${staleReason ? `stale: ${staleReason}` : confidence.toLowerCase()})`;
}

/** A second line is worth its bytes only when the first is in doubt. */
function describeSources([first, second]: ElementSource[]): string | undefined {
  if (!first) return undefined;
  const rival = first.confidence !== 'HIGH' && second;
  return `source ${describeSource(first)}${rival ? ` or ${describeSource(rival)}` : ''}`;
}

/** The letters of the elements that one line draws, for each line that draws several. */
function sharedLines(item: Item): [ElementSource, string[]][] {
  const firsts = [
    { letter: 'A', source: item.wholeScreen ? undefined : item.sourceCandidates[0] },
    ...placedElements(item).map((mark) => ({
      letter: letterOf(item, mark),
      source: item.elementSources?.[mark.nodeUid ?? '']?.[0],
    })),
  ];
  return [...groupBy(firsts, ({ source }) => source && lineKey(source)).values()].flatMap(
    (group): [ElementSource, string[]][] => {
      const source = group[0]?.source;
      return source && group.length > 1 ? [[source, group.map(({ letter }) => letter)]] : [];
    },
  );
}

/** An item's marks for an agent: their words, with the boxes in pixels and each element's source. */
export function markLines(item: Item, screen: Screen | undefined): string[] {
  if (!screen) return [];
  const shared = sharedLines(item);
  const ownSource = (mark: MarkOf<'element'>): string | undefined =>
    shared.some(([, letters]) => letters.includes(letterOf(item, mark)))
      ? undefined
      : describeSources(item.elementSources?.[mark.nodeUid ?? ''] ?? []);
  const lines = describeMarks(screen, markedTargetOf(item), item.colours).map(({ text, index }) => {
    const mark = item.marks?.[index ?? -1];
    if (mark?.kind === 'place') return `${text}; to box ${box(mark.bounds)}`;
    if (mark?.kind !== 'element' || mark.unplaced) return text;
    return present([text, `box ${box(mark.bounds)}`, ownSource(mark)]).join('; ');
  });
  const hasOthers = marksOf(item, 'element').length > 0 && !item.wholeScreen;
  return present([
    hasOthers && 'element A: the target',
    ...lines,
    ...shared.map(
      ([source, letters]) =>
        `elements ${letters.join(', ')} share one source line: ${describeSource(source)}`,
    ),
  ]);
}
