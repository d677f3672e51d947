import { present } from '../../core/lists';
import { labelsUnder } from '../../core/privacy/cover';
import { coverRoute } from '../../core/route/cover-route';
import { routeOf, withKnownStart, type Trail } from '../../core/route/trail';
import type { WebChange } from '../../core/schema/event';
import type { Route } from '../../core/schema/route';
import type { Screen } from '../../core/schema/screen';
import type { Ports } from './ports';

/** A trail's route, without what the reviewer covered on any screen along it. */
export async function coveredRoute(
  { drafts, matcher }: Ports,
  trail: Trail,
  saved: Screen[],
): Promise<Route> {
  const unsaved = present([drafts.open, ...drafts.waiting]).map(({ screen }) => screen);
  const passed = new Set(present(trail.footsteps.map(({ screen }) => screen)));
  let route = routeOf(trail);
  for (const covered of [...saved, ...unsaved]) {
    if ((covered.covers?.length ?? 0) <= (covered.followedCovers ?? 0)) continue;
    const labels: string[] = [];
    for (const screen of passed)
      labels.push(...labelsUnder(screen, await matcher.followCovers(covered, screen, false)));
    route = coverRoute(route, labels, covered.activityName);
  }
  return route;
}

/** To be called as a capture begins. Its result gives the route to that capture. */
export function markRoute(ports: Ports): (capture: Screen) => Promise<Route | undefined> {
  const trailTo = ports.recorder.mark();
  return async (capture) => {
    const trail = await trailTo(capture);
    const saved = ports.sessions.current?.screens ?? [];
    return trail && coveredRoute(ports, withKnownStart(trail, capture, saved), saved);
  };
}

/**
 * Stores what a replay that arrived has found out: the start, and the elements of steps that had
 * only a picture. Returns the screen's route.
 */
export async function storeLearned(
  ports: Ports,
  sessionId: string,
  screenId: string,
  learned: Trail,
): Promise<Route | undefined> {
  const { sessions } = ports;
  const session = await sessions.read(sessionId);
  if (!session || sessions.isLocked(session)) return undefined;
  const { steps } = await coveredRoute(ports, learned, session.screens);
  let own: Route | undefined;
  await sessions.change(sessionId, ({ screens }) =>
    screens.flatMap(({ route, ...screen }): WebChange[] => {
      if (!route) return [];
      const next = {
        ...route,
        start: screen.screenId === screenId ? learned.start : route.start,
        steps: route.steps.map(
          (step) => (!step.covered && steps.find(({ stepId }) => stepId === step.stepId)) || step,
        ),
      };
      if (screen.screenId === screenId) own = next;
      const same =
        next.start === route.start && next.steps.every((step, at) => step === route.steps[at]);
      return same
        ? []
        : [{ type: 'web.setRoute', payload: { screenId: screen.screenId, route: next } }];
    }),
  );
  return own;
}
