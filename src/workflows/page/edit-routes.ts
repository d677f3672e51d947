import { revise } from '../../core/draft/workspace';
import { InputError } from '../../core/errors';
import { present } from '../../core/lists';
import { mayKeepText } from '../../core/route/fields';
import { stepWords } from '../../core/route/wording';
import type { WebChange } from '../../core/schema/event';
import type { Route, RouteStep } from '../../core/schema/route';
import type { Screen } from '../../core/schema/screen';
import { counted } from '../../core/text';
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

/** Asks first. Screens of one walk share their steps, and one that buys must go from them all. */
export async function deleteStep(
  ports: Ports,
  sessionId: string,
  screenId: string,
  step: RouteStep,
): Promise<void> {
  const isIt = ({ stepId }: RouteStep): boolean => stepId === step.stepId;
  const { screens = [], items = [] } = (await ports.sessions.read(sessionId)) ?? {};
  const pinned = new Set(items.map((item) => item.screenId));
  const others = screens.filter(
    (each) =>
      each.screenId !== screenId && pinned.has(each.screenId) && each.route?.steps.some(isIt),
  ).length;
  const scope = await ports.questions.ask<'here' | 'everywhere'>({
    title: 'Delete this step?',
    message: present([
      `${stepWords(step)}.`,
      others > 0 && `It also leads to ${counted(others, 'other screen')}.`,
      'A replay that needs it will stop there.',
    ]).join(' '),
    choices: present([
      others > 0 && { label: 'Delete here only', answer: 'here' },
      { label: others > 0 ? 'Delete everywhere' : 'Delete', answer: 'everywhere', kind: 'danger' },
    ]),
  });
  if (!scope) return;
  await editRoutes(ports, sessionId, scope === 'here' ? screenId : undefined, (route) => ({
    ...route,
    steps: route.steps.filter((each) => !isIt(each)),
  }));
}

export async function deleteRoute(ports: Ports, sessionId: string, screen: Screen): Promise<void> {
  const loss = 'The phone can then no longer be taken to this screen for you or for the agent.';
  if (!(await ports.questions.confirm('Delete all steps?', loss, 'Delete'))) return;
  const own = new Set(screen.route?.steps.map(({ stepId }) => stepId));
  await editRoutes(ports, sessionId, screen.screenId, (route) => {
    const shares = route.steps.some(({ stepId }) => own.has(stepId));
    const sharesLink = own.size === 0 && route.link && route.link === screen.route?.link;
    return shares || sharesLink ? undefined : route;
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
