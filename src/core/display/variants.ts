import type { DisplayChange, DisplaySettings } from '../schema/display';
import { LARGEST_TEXT, SMALL_DISPLAY_DP } from './settings';

/** What "Check this screen" tries, each by itself. One that is already in force is turned off. */
export function variantsOf({
  dark,
  fontScale,
  widthDp,
  landscape,
}: DisplaySettings): DisplayChange[] {
  const small = widthDp > 0 && widthDp <= SMALL_DISPLAY_DP;
  return [
    { dark: !dark },
    { fontScale: fontScale >= LARGEST_TEXT ? 1 : LARGEST_TEXT },
    { widthDp: small ? 0 : SMALL_DISPLAY_DP },
    { landscape: !landscape },
  ];
}
