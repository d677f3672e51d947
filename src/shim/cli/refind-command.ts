import { fitOf } from '../../core/element/best-fit';
import { alignScreens, refind, type Refound } from '../../core/element/refind';
import { InputError } from '../../core/errors';
import type { Rect } from '../../core/schema/node';
import { targetOf } from '../../core/schema/pin-kind';
import type { Screen } from '../../core/schema/screen';
import type { Target } from '../../core/schema/target';
import { frameOf, overlapArea, sameRect } from '../../core/screen/geometry';
import { titleOf } from '../../core/screen/node';
import { printable } from '../../core/text';
import { dumpScreen, guessSize, readInput } from './input-files';

interface RefindOptions {
  before: string;
  after: string;
  boxes: Rect[];
  json: boolean;
}

function edgesOf({ left, top, right, bottom }: Rect): string {
  return [left, top, right, bottom].join();
}

/** The last node with exactly these bounds, or else the area. */
export function targetAt(screen: Screen, boundsInWindow: Rect): Target {
  const node = screen.roots
    .flatMap((root) => root.unmergedNodes)
    .findLast((each) => sameRect(each.boundsInWindow, boundsInWindow));
  if (node) return targetOf(boundsInWindow, node.uid);
  const size = guessSize(screen);
  if (overlapArea(boundsInWindow, frameOf(size)) === 0) {
    throw new InputError(
      `${edgesOf(boundsInWindow)} is outside the earlier screen of about ${size.width}×${size.height}. Give --bounds in the pixels of --before.`,
    );
  }
  return targetOf(boundsInWindow);
}

function describe(box: Rect, { verdict, node, bounds, score, reasons }: Refound): string {
  const place = bounds ? ` at ${edgesOf(bounds)}, ${node ? titleOf(node) : 'an area'}` : '';
  return printable(`${edgesOf(box)}: ${verdict}${place} (score ${score}: ${reasons.join(', ')})`);
}

/** The text that `fixthis-web refind` prints. */
export function refindInDumps({ before, after, boxes, json }: RefindOptions): string {
  const earlier = readInput(before, 'dump', dumpScreen);
  const alignment = alignScreens(earlier, readInput(after, 'dump', dumpScreen));
  const answers = boxes.map((box) => ({ box, answer: refind(alignment, targetAt(earlier, box)) }));
  const screen = fitOf(alignment);
  const note = screen === 'other_record' ? ['The page shows another record than before.'] : [];
  if (!json)
    return [...answers.map(({ box, answer }) => describe(box, answer)), ...note].join('\n');
  const results = answers.map(({ answer: { verdict, bounds, score, reasons } }) => ({
    found: verdict === 'found',
    boundsInWindow: bounds,
    score,
    verdict,
    reasons,
    screen,
  }));
  return JSON.stringify(results, null, 2);
}
