import { distinct, minBy, present } from '../../lists';
import type { SourceUnit } from '../index/graph';
import { isEcho, type Layouts, type SourceElement } from './elements';
import type { Hit } from './hits';
import type { ScreenMatch } from './screen-match';

/** Where a hit is drawn within a laid-out unit. */
export interface Position {
  elements: SourceElement[];
  at: number;
}

const MAX_FRAMES = 3;
const MAX_POSITIONS = 8;
const LEAST_PRESENCE = 0.15;

/** The names by which code reads a property: its own, and its Java getter's. */
export function readersOf(field: string | undefined): string[] {
  const name = field?.split('.').at(-1);
  return name ? [name, `get${name.charAt(0).toUpperCase()}${name.slice(1)}`] : [];
}

/** Whether what an element shows is computed from one of these names. */
export function reads({ call, content }: SourceElement, names: string[]): boolean {
  // In JSX a text's expressions are arguments of their own.
  const shown = [content, ...call.args.filter(({ name }) => !name && call.widget === 'text')];
  return shown.some((argument) => argument?.code.split(/\W+/).some((word) => names.includes(word)));
}

/** The units to lay out around a hit: its own and the likeliest above, or those that read a datum. */
function framesOf(unit: SourceUnit, screen: ScreenMatch): SourceUnit[] {
  if (!unit.draws) {
    const users = unit.usedBy.filter(({ draws }) => draws).slice(0, MAX_FRAMES);
    return distinct([...users, ...screen.likeliest]);
  }
  const frames = [unit];
  for (const inner of frames) {
    const callers = inner.usedBy.filter((caller) => caller.draws && !frames.includes(caller));
    const outer = minBy(callers, (caller) => -screen.presence(caller));
    if (outer && frames.length < MAX_FRAMES) frames.push(outer);
  }
  return frames;
}

export function positionsOf(
  { unit, call, mention }: Hit,
  screen: ScreenMatch,
  layouts: Layouts,
): Position[] {
  const { holder } = mention;
  const readers = readersOf(layouts.graph.fieldOf(mention, unit));
  const argument = call?.args[mention.arg];
  const isDatum = !call || (call.widget === 'other' && !layouts.graph.component(call, unit));
  // A navigation host lays out every screen, and many of them read a `title`.
  const isOnScreen = (element: SourceElement): boolean =>
    !isEcho(element) && screen.presence(element.source.unit) > LEAST_PRESENCE;
  const searches = present<(element: SourceElement) => boolean | undefined>([
    argument && (({ content }) => content === argument),
    holder && ((element) => element.source.unit === unit && reads(element, [holder])),
    // An item of a list is drawn where its property is read, and a returned text where it is asked for.
    isDatum &&
      ((element) =>
        element.call.widget === 'text' && reads(element, readers) && isOnScreen(element)),
    unit.draws
      ? (element) => element.call === call
      : ({ content }) => content?.code.includes(`${unit.name}(`),
  ]);

  return framesOf(unit, screen).flatMap((frame) => {
    const elements = layouts.elementsOf(frame);
    const search = searches.find((test) => elements.some(test));
    return elements
      .flatMap((element, at) => (search?.(element) ? [{ elements, at }] : []))
      .slice(0, MAX_POSITIONS);
  });
}
