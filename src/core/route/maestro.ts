import type { Route, RouteStep } from '../schema/route';
import { collapseSpace } from '../text';
import { directionOf, sharesOf, stepWords } from './wording';

/** A JSON string is a YAML string too. Maestro would run a `${…}` in it as a script. */
const scalar = (text: string): string => JSON.stringify(text.replaceAll('${', '\\${'));

/** Maestro reads a text as a pattern for the whole label. */
const pattern = (text: string): string =>
  scalar(text.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&').replace(/\s*\n\s*/g, '\\s+'));

function selectorOf(step: RouteStep): string | undefined {
  const { label, row, id } = step.element ?? {};
  const name = label ? `text: ${pattern(label)}` : id && `id: ${pattern(id)}`;
  if (!name) return undefined;
  const side = sharesOf(step)[0] > 50 ? 'rightOf' : 'leftOf';
  return row ? `{ ${name}, ${side}: ${pattern(row)} }` : `{ ${name} }`;
}

function commandOf(step: RouteStep, next: RouteStep | undefined): string {
  const selector = selectorOf(step);
  const [across, down] = sharesOf(step);
  const target = selector ?? `{ point: "${across}%,${down}%" }`;
  const direction = directionOf(step).toUpperCase();
  const sought = next && selectorOf(next);
  switch (step.action) {
    case 'tap':
      return `- tapOn: ${target}`;
    case 'long_press':
      return `- longPressOn: ${target}`;
    case 'swipe':
      return `- swipe: { ${selector ? `from: ${selector}, ` : ''}direction: ${direction} }`;
    case 'scroll':
      return sought
        ? `- scrollUntilVisible: { element: ${sought}, direction: ${direction === 'UP' ? 'DOWN' : 'UP'} }`
        : `- swipe: { direction: ${direction} }`;
    case 'back':
      return '- back';
    case 'enter':
      return '- pressKey: Enter';
    case 'type':
      return step.text === undefined
        ? `# ${collapseSpace(stepWords(step))}. Add an inputText here.`
        : `- inputText: ${scalar(step.text)}`;
  }
}

/** A route as a flow for the Maestro test runner. */
export function maestroFlow(packageName: string, { start, link = '', steps }: Route): string {
  const opening = {
    // By default it would grant every permission.
    launch: '- launchApp: { permissions: { all: unset } }',
    link: `- openLink: ${scalar(link)}`,
    unknown: '# The way from the launch is unknown. Open the screen that these steps start on.',
  };
  const commands = steps.map((step, at) => commandOf(step, steps[at + 1]));
  return [`appId: ${scalar(packageName)}`, '---', opening[start], ...commands, ''].join('\n');
}
