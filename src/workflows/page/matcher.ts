import { layoutFaults, placePins } from '../../core/display/layout-faults';
import { carryPins } from '../../core/draft/recapture';
import { fitScreens } from '../../core/element/best-fit';
import { alignScreens, refind } from '../../core/element/refind';
import { followCovers } from '../../core/privacy/follow-covers';
import { describeStep } from '../../core/route/describe-step';
import { likenessTo } from '../../core/route/destination';
import { samePicture } from '../../core/route/same-picture';
import { sightOf } from '../../core/route/sight';
import { canvasSize } from '../../core/screen/screen';
import { suggest } from '../../core/suggestions/suggest';
import { compareCaptures, type PixelJobs } from './findings';
import type { Matcher } from './ports';

/** The `Matcher` port, over the jobs that need a canvas. */
export function createMatcher(jobs: PixelJobs & Pick<Matcher, 'greyOf'>): Matcher {
  const { greyOf, readPixels } = jobs;
  return {
    carryPins: async (from, to) => carryPins(from, to),
    followCovers: async (...screens) => followCovers(...screens),
    fitScreens: async (...screens) => fitScreens(...screens),
    refind: async (before, after, target) => refind(alignScreens(before, after), target),
    compare: (...captures) => compareCaptures(jobs, ...captures),
    suggest: async ({ screen, picture }) => suggest(screen, picture && (await readPixels(picture))),
    greyOf,
    findPicture: async (grey, others, height) =>
      others.findIndex((other) => samePicture(grey, other, height)),
    describeStep: async (...parts) => describeStep(...parts),
    async sightsOf(steps, { screen, picture }) {
      const needsPicture = picture && steps.some((step) => step.picture);
      const grey = needsPicture ? await greyOf(picture, canvasSize(screen)) : undefined;
      return steps.map((step) => sightOf(step, screen, grey));
    },
    layoutFaults: async (...screens) => layoutFaults(...screens),
    placePins: async (...parts) => placePins(...parts),
    likenessTo: async (...parts) => likenessTo(...parts),
  };
}
