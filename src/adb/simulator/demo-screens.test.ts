import { expect, it } from 'vitest';
import { demoScreen, DEMO_PAGES } from '../../../tests/support/demo-screens';
import { alignScreens } from '../../core/element/refind';

const states = [1, 2].flatMap((build) => DEMO_PAGES.map((page) => ({ page, build })));
const pairs = states.flatMap((a) => states.map((b) => [a.page, a.build, b.page, b.build]));

it.each(pairs)('tells %s of build %i from %s of build %i, unless it is that screen', (...pair) => {
  const [page, build, otherPage, otherBuild] = pair;
  // Without the activity, which an opened dump lacks.
  const [before, after] = [demoScreen(page, build), demoScreen(otherPage, otherBuild)];
  const { verdict } = alignScreens(before, after).screenMatch;
  expect(verdict).toBe(page === otherPage ? 'same' : 'another');
});
