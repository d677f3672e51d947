import { revise } from '../../core/draft/workspace';
import { InputError } from '../../core/errors';
import { mayKeepText } from '../../core/route/fields';
import type { WebChange } from '../../core/schema/event';
import type { Route } from '../../core/schema/route';
import type { Screen } from '../../core/schema/screen';
import type { Ports } from './ports';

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
  if (/[^ -~]/.test(text ?? ''))
    throw new InputError(
      'Android can be sent only unaccented Latin letters, digits and ASCII punctuation.',
    );
  return editRoutes(ports, sessionId, undefined, (route) => ({
    ...route,
    steps: route.steps.map((step) =>
      step.stepId === stepId && (text === undefined || mayKeepText(step))
        ? { ...step, text }
        : step,
    ),
  }));
}
