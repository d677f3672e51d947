import { coverScreen } from '../../core/privacy/cover';
import type { Screen } from '../../core/schema/screen';
import type { WholeCapture } from '../capture/whole';
import { compareWorker } from '../frame/compare-worker';
import { paintOver } from './paint-over';

/**
 * A capture that nobody looks over before it is kept. What the reviewer covered on the same screen is covered on it too.
 * @param byEye a screen that it is taken to show even without a tree
 */
export async function withCovers(
  { screen: captured, picture }: WholeCapture,
  screens: Screen[] = [],
  byEye?: string,
): Promise<WholeCapture> {
  let screen = captured;
  // Covers that were only followed would grow from capture to capture.
  const covered = screens.filter(
    ({ covers = [], followedCovers = 0 }) => covers.length > followedCovers,
  );
  for (const earlier of covered) {
    screen = coverScreen(
      screen,
      await compareWorker().followCovers(earlier, screen, earlier.screenId === byEye),
    );
  }
  return { screen, picture: picture && (await paintOver(picture, screen)) };
}
