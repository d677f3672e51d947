import type { Route, RouteStep } from '../schema/route';
import type { Screen } from '../schema/screen';
import { collapseSpace, shorten } from '../text';

const quoted = (text: string): string => `“${shorten(collapseSpace(text), 60)}”`;

/** Where the finger went. */
export function directionOf({ at, to }: RouteStep): 'up' | 'down' | 'left' | 'right' {
  const across = (to?.xInWindow ?? 0) - (at?.xInWindow ?? 0);
  const down = (to?.yInWindow ?? 0) - (at?.yInWindow ?? 0);
  if (Math.abs(across) > Math.abs(down)) return across < 0 ? 'left' : 'right';
  return down < 0 ? 'up' : 'down';
}

/** A step's point, in per cent of the screen's width and height. */
export function sharesOf({ at, size }: RouteStep): [across: number, down: number] {
  return [
    Math.round((100 * (at?.xInWindow ?? 0)) / size.width),
    Math.round((100 * (at?.yInWindow ?? 0)) / size.height),
  ];
}

/** What a step touched. */
export function targetWords(step: RouteStep): string {
  const { label, row, id } = step.element ?? {};
  const [across, down] = sharesOf(step);
  const place = `${across}% across and ${down}% down`;
  const unnamed = !step.element
    ? 'the point'
    : step.covered
      ? 'a covered element'
      : 'an unlabelled element';
  const name = label
    ? quoted(label)
    : id
      ? `the element with the id ${quoted(id)}`
      : row
        ? unnamed
        : `${unnamed} ${place}`;
  return row ? `${name} in the row ${quoted(row)}` : name;
}

export function stepWords(step: RouteStep): string {
  switch (step.action) {
    case 'tap':
      return `Tap ${targetWords(step)}`;
    case 'long_press':
      return `Long-press ${targetWords(step)}`;
    case 'swipe':
      return `Swipe ${directionOf(step)} ${step.element ? 'on' : 'from'} ${targetWords(step)}`;
    case 'scroll':
      return directionOf(step) === 'up' ? 'Scroll down' : 'Scroll up';
    case 'back':
      return 'Press Back';
    case 'enter':
      return 'Press Enter';
    case 'type': {
      const field = step.element?.label ? ` into ${quoted(step.element.label)}` : '';
      return step.text === undefined
        ? `Type${field} (the text was not kept)`
        : `Type ${quoted(step.text)}${field}`;
    }
  }
}

/** Why a replay cannot be relied on to do a touch, if that is known beforehand. */
export function touchWarning({ action, element, picture, covered }: RouteStep): string | undefined {
  if (action !== 'tap' && action !== 'long_press') return undefined;
  if (!element)
    return picture?.strip ? undefined : 'Nothing shows what was touched. A replay stops here.';
  return covered && !element.label && !element.id
    ? 'A cover hides its words. A replay may stop here.'
    : undefined;
}

export function startWords({ start, link, steps: [first] }: Route): string {
  if (start === 'launch') return 'Launch the app';
  if (start === 'link') return `Open the link ${link}`;
  const from = first?.screenName
    ? `Start on ${quoted(first.screenName)}`
    : 'The app was already open';
  return `${from} (the way from its launch is unknown)`;
}

/** How to reach a screen, one line for its start and one for each step. */
export function stepsOf({ route }: Pick<Screen, 'route'>): string[] {
  if (!route || (route.start === 'unknown' && route.steps.length === 0)) return [];
  return [startWords(route), ...route.steps.map(stepWords)];
}
