import type { Grey } from '../picture/grey';
import { MAX_STEPS, type Route, type RouteStep } from '../schema/route';
import type { Screen } from '../schema/screen';
import { point } from '../screen/geometry';

/** A step as it was just taken, with what is never stored. */
export interface Footstep {
  step: RouteStep;
  /** The tree that it was taken on. */
  screen?: Screen;
  /** What the phone showed, until a tree of that is at hand. */
  grey?: Grey;
  typed?: string;
  /** It opened another app. */
  leftApp?: boolean;
}

/** The steps since one app was opened. */
export interface Trail extends Omit<Route, 'steps'> {
  footsteps: Footstep[];
}

export const UNKNOWN_TRAIL: Trail = { start: 'unknown', footsteps: [] };

export function trailOf({ steps, ...start }: Route): Trail {
  return { ...start, footsteps: steps.map((step) => ({ step })) };
}

export function routeOf({ footsteps, ...start }: Trail): Route {
  return { ...start, steps: footsteps.map(({ step }) => step) };
}

/** Leaves out a page that was opened, read and left with Back, if `now` is exactly as before it. */
export function withoutDetour(trail: Trail, now: Screen | undefined): Trail {
  const { footsteps } = trail;
  const last = footsteps.at(-1);
  if (!now?.contentSignature || !(last?.leftApp || last?.step.action === 'back')) return trail;
  const away = last.leftApp ? footsteps : footsteps.slice(0, -1);
  const opening = away.findLastIndex(({ step }) => step.action !== 'scroll');
  const { step, screen } = footsteps[opening] ?? {};
  const returned = step?.action === 'tap' && screen?.contentSignature === now.contentSignature;
  return returned ? { ...trail, footsteps: footsteps.slice(0, opening) } : trail;
}

function joinedScroll(first: RouteStep, { at, to }: RouteStep): RouteStep {
  if (!first.to || !at || !to) return first;
  return {
    ...first,
    to: point(first.to.xInWindow, first.to.yInWindow + to.yInWindow - at.yInWindow),
  };
}

export function withFootstep(trail: Trail, next: Footstep): Trail {
  const { footsteps } = withoutDetour(trail, next.screen);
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
