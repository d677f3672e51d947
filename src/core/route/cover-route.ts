import { plain } from '../element/wording';
import type { Route, RouteStep } from '../schema/route';
import { maskOf, wordsOf } from './mask';

/** A shorter label would be found in any other. */
const SHORTEST_QUOTE = 3;

function quotes(text: string, labels: string[]): boolean {
  const words = plain(text).replace(/…$/, '');
  return labels
    .map(plain)
    .some(
      (label) =>
        label === words ||
        (label.length >= SHORTEST_QUOTE && words.includes(label)) ||
        (text.endsWith('…') && label.startsWith(words)),
    );
}

/**
 * A step without these labels.
 * @param mayShowThem its picture goes too, since nothing can read what a picture says
 */
export function coverStep(step: RouteStep, labels: string[], mayShowThem: boolean): RouteStep {
  const { element, layout, picture } = step;
  const kept = (text?: string): string | undefined =>
    text === undefined || quotes(text, labels) ? undefined : text;
  const masks = new Set(labels.map((label) => wordsOf(maskOf(label))));
  const label = kept(element?.label);
  const covered: RouteStep = {
    ...step,
    // No tree holds what was typed, so a cover over a field gives only the field's label.
    text: label === element?.label ? kept(step.text) : undefined,
    screenName: kept(step.screenName),
    element: element && { ...element, label, row: kept(element.row) },
    layout: layout && {
      ...layout,
      labels: layout.labels.map((mask) => (masks.has(wordsOf(mask)) ? '' : mask)),
    },
    picture: picture?.strip && mayShowThem ? { thumbnail: picture.thumbnail } : picture,
  };
  return JSON.stringify(covered) === JSON.stringify(step) ? step : { ...covered, covered: true };
}

/**
 * A route without what a cover hides.
 * @param activityName of the covered screen. A step in another has no picture of it
 */
export function coverRoute(route: Route, labels: string[], activityName?: string): Route {
  const steps = route.steps.map((step) => {
    const elsewhere = activityName && step.activityName && activityName !== step.activityName;
    return coverStep(step, labels, !elsewhere);
  });
  const named = route.link?.replace(/[-_+]|%20/g, ' ');
  if (named && quotes(named, labels))
    return { start: route.start === 'link' ? 'unknown' : route.start, steps };
  return steps.every((step, at) => step === route.steps[at]) ? route : { ...route, steps };
}

/** Every word and picture that both versions of a step still have. */
function sharedParts(newer: RouteStep, older: RouteStep): RouteStep {
  if (!older.covered) return newer;
  if (!newer.covered || !newer.layout !== !older.layout) return older;
  const { element, layout, picture } = newer;
  return {
    ...newer,
    text: older.text && newer.text,
    screenName: older.screenName && newer.screenName,
    element: element && {
      ...element,
      label: older.element?.label && element.label,
      row: older.element?.row && element.row,
    },
    layout: layout && {
      ...layout,
      labels: layout.labels.map((mask, at) => (older.layout?.labels[at] ? mask : '')),
    },
    picture: older.picture?.strip ? picture : older.picture,
  };
}

/**
 * Joins two versions of a route. What either has deleted or covered stays out.
 * @param concurrent neither knew of the other's change, so text that one lacks may be text that it forgot
 */
export function mergeRoutes(
  newer: Route | undefined,
  older: Route | undefined,
  concurrent: boolean,
): Route | undefined {
  if (!newer || !older) return undefined;
  const others = new Map(older.steps.map((step) => [step.stepId, step]));
  const steps = newer.steps.flatMap((step) => {
    const other = others.get(step.stepId);
    if (!other) return [];
    const forgotten = concurrent && step.text !== undefined && other.text === undefined;
    return sharedParts(forgotten ? { ...step, text: undefined } : step, other);
  });
  const { start, link } = newer.link && !older.link ? older : newer;
  return { start, link, steps };
}
