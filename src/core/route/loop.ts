import type { RouteStep } from '../schema/route';

function sameScreen(a: RouteStep, b: RouteStep): boolean {
  return a.activityName === b.activityName && a.screenName === b.screenName;
}

function sameState(a: RouteStep, b: RouteStep): boolean {
  return !!a.layout && sameScreen(a, b) && JSON.stringify(a.layout) === JSON.stringify(b.layout);
}

/**
 * The steps without the smallest loop that holds this one: a visit to other screens, after
 * which the app showed exactly what it did before. Nothing if there is none.
 */
export function withoutLoopAt(steps: RouteStep[], index: number): RouteStep[] | undefined {
  for (const [first, step] of [...steps.slice(0, index + 1).entries()].reverse()) {
    const next = steps.findIndex((later, at) => at > index && sameState(step, later));
    // A step that stays on its screen may change what no layout shows.
    const away = steps.slice(first + 1, next);
    const leaves = away.length > 0 && away.every((each) => !sameScreen(step, each));
    if (next > 0 && leaves) return [...steps.slice(0, first), ...steps.slice(next)];
  }
  return undefined;
}
