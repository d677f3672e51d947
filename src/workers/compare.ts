import { carryPins } from '../core/draft/recapture';
import { fitScreens } from '../core/element/best-fit';
import { alignScreens, refind } from '../core/element/refind';
import { followCovers } from '../core/privacy/follow-covers';
import { changedPixels } from '../pictures/changed-pixels';
import { compareCaptures } from '../workflows/page/findings';
import type { Matcher } from '../workflows/page/ports';
import { exposeToPage } from './expose';

const api: Matcher = {
  carryPins: async (from, to) => carryPins(from, to),
  followCovers: async (...screens) => followCovers(...screens),
  fitScreens: async (...screens) => fitScreens(...screens),
  refind: async (before, after, target) => refind(alignScreens(before, after), target),
  compare: (...captures) => compareCaptures(changedPixels, ...captures),
};

export type CompareWorker = typeof api;

exposeToPage(api);
