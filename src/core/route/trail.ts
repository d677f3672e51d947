import type { Grey } from '../picture/grey';
import { MAX_STEPS, type Route, type RouteStep } from '../schema/route';
import type { Screen } from '../schema/screen';
import { point } from '../screen/geometry';

/** A step as it was just taken, with what is never stored. */
export interface Footstep {
  step: RouteStep;
  /** The tree that it was taken on. */
  screen?: Screen;
  /** What the phone showed. */
  grey?: Grey;
  typed?: string;
  /** It opened another app. */
  leftApp?: boolean;
}

/** The steps since one app was opened. */
export interface Trail extends Omit<Route, 'steps'> {
  footsteps: Footstep[];
}

/** Of the screen's width and of its height. */
const CORNER = 0.15;

export const UNKNOWN_TRAIL: Trail = { start: 'unknown', footsteps: [] };

/** @param known what else is known of some of its steps */
export function trailOf({ steps, ...start }: Route, known: Footstep[] = []): Trail {
  const byId = new Map(known.map((footstep) => [footstep.step.stepId, footstep]));
  return { ...start, footsteps: steps.map((step) => ({ ...byId.get(step.stepId), step })) };
}

export function routeOf({ footsteps, ...start }: Trail): Route {
  return { ...start, steps: footsteps.map(({ step }) => step) };
}

/** Whether a step is Back, the arrow in the top bar's corner, or a button that closes a dialog. */
function goesBack({ action, at, size, element }: RouteStep): boolean {
  if (action !== 'tap' || !at) return action === 'back';
  const inCorner = at.xInWindow < CORNER * size.width && at.yInWindow < CORNER * size.height;
  return inCorner || /^(back|navigate up|close|cancel|dismiss)$/i.test(element?.label ?? '');
}

/**
 * The tap that opened a page which was only read, and which the last step has left. If the phone is
 * exactly as it was before that tap, the steps from it on are a detour.
 */
export function detourStart({ footsteps }: Trail): Footstep | undefined {
  const last = footsteps.at(-1);
  if (!last || !(last.leftApp || goesBack(last.step))) return undefined;
  const away = last.leftApp ? footsteps : footsteps.slice(0, -1);
  const opening = away.findLast(({ step }) => step.action !== 'scroll');
  return opening?.step.action === 'tap' ? opening : undefined;
}

/** The trail before one of its steps. */
export function cutAt(trail: Trail, first: Footstep): Trail {
  return { ...trail, footsteps: trail.footsteps.slice(0, trail.footsteps.indexOf(first)) };
}

export function withoutDetour(trail: Trail, now: Screen | undefined): Trail {
  const first = detourStart(trail);
  const returned =
    now?.contentSignature && first?.screen?.contentSignature === now.contentSignature;
  return first && returned ? cutAt(trail, first) : trail;
}

function joinedScroll(first: RouteStep, { at, to }: RouteStep): RouteStep {
  if (!first.to || !at || !to) return first;
  return {
    ...first,
    to: point(first.to.xInWindow, first.to.yInWindow + to.yInWindow - at.yInWindow),
  };
}

export function withFootstep(trail: Trail, next: Footstep): Trail {
  const { footsteps } = trail;
  const last = footsteps.at(-1);
  if (last?.step.action === 'scroll' && next.step.action === 'scroll') {
    const joined = { ...last, step: joinedScroll(last.step, next.step) };
    return { ...trail, footsteps: footsteps.with(-1, joined) };
  }
  const all = [...footsteps, next];
  return all.length > MAX_STEPS
    ? { start: 'unknown', footsteps: all.slice(1) }
    : { ...trail, footsteps: all };
}

/** A trail that begins exactly on a stored screen is reached as that screen is. */
export function withKnownStart(trail: Trail, now: Screen, stored: Screen[]): Trail {
  const first = trail.footsteps.length > 0 ? trail.footsteps[0]?.screen : now;
  if (trail.start !== 'unknown' || !first?.contentSignature) return trail;
  const { route } =
    stored.findLast(
      ({ contentSignature, route }) =>
        contentSignature === first.contentSignature && route && route.start !== 'unknown',
    ) ?? {};
  if (!route || route.steps.length + trail.footsteps.length > MAX_STEPS) return trail;
  const known = trailOf(route);
  return { ...known, footsteps: [...known.footsteps, ...trail.footsteps] };
}
