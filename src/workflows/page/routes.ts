import { revise } from '../../core/draft/workspace';
import { present } from '../../core/lists';
import { labelsUnder } from '../../core/privacy/cover';
import { coverRoute } from '../../core/route/cover-route';
import { mayKeepText } from '../../core/route/fields';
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
 * Changes routes wherever they are: in the open draft, in the session, and for later captures.
 * @param screenId leaves the session's other screens as they are
 */
async function editRoutes(
  { drafts, recorder, sessions }: Ports,
  sessionId: string,
  screenId: string | undefined,
  change: (route: Route) => Route | undefined,
): Promise<void> {
  const routeFor = ({ route, ...screen }: Screen): Route | undefined =>
    route && (screenId ?? screen.screenId) === screen.screenId ? change(route) : route;
  const differs = (screen: Screen): boolean =>
    JSON.stringify(routeFor(screen)) !== JSON.stringify(screen.route);
  recorder.revise(change);
  if (drafts.open?.sessionId === sessionId && differs(drafts.open.screen)) {
    drafts.update(drafts.open.workspaceId, (draft) =>
      revise(draft, { screen: { ...draft.screen, route: routeFor(draft.screen) } }),
    );
  }
  await sessions.change(sessionId, ({ screens }) =>
    screens.filter(differs).map((screen): WebChange => ({
      type: 'web.setRoute',
      payload: { screenId: screen.screenId, route: routeFor(screen) },
    })),
  );
}

export function deleteStep(
  ports: Ports,
  sessionId: string,
  screenId: string,
  stepId: string,
): Promise<void> {
  return editRoutes(ports, sessionId, screenId, (route) => ({
    ...route,
    steps: route.steps.filter((step) => step.stepId !== stepId),
  }));
}

export async function deleteRoute(ports: Ports, sessionId: string, screen: Screen): Promise<void> {
  const loss = 'The phone can then no longer be taken to this screen for you or for the agent.';
  if (!(await ports.questions.confirm('Delete all steps?', loss, 'Delete'))) return;
  const own = new Set(screen.route?.steps.map(({ stepId }) => stepId));
  await editRoutes(ports, sessionId, screen.screenId, (route) => {
    const shares = route.steps.some(({ stepId }) => own.has(stepId));
    return shares || (own.size === 0 && route.link === screen.route?.link) ? undefined : route;
  });
}

/** Stores what a step types, on every screen that it leads to. With no text, forgets it. */
export function keepText(
  ports: Ports,
  sessionId: string,
  stepId: string,
  text?: string,
): Promise<void> {
  return editRoutes(ports, sessionId, undefined, (route) => ({
    ...route,
    steps: route.steps.map((step) =>
      step.stepId === stepId && (text === undefined || mayKeepText(step))
        ? { ...step, text }
        : step,
    ),
  }));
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
