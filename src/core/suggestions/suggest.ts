import { present } from '../lists';
import type { Pixels } from '../picture/colours-in';
import type { SemanticsNode } from '../schema/node';
import type { Screen } from '../schema/screen';
import type { SuggestionRule } from '../schema/suggestion';
import { findError } from '../screen/screen';
import { readContrast } from './contrast';
import { readMissingLabels, readSameLabels } from './labels';
import { sceneOf, type Reading } from './scene';
import { readTouchTargets } from './touch-targets';

/** One fault, with every element of the screen that has it. */
export interface Suggestion {
  rule: SuggestionRule;
  /** Of the first element. */
  measured: string;
  nodes: [SemanticsNode, ...SemanticsNode[]];
}

export interface Suggestions {
  suggestions: Suggestion[];
  /** What could not be checked, and why. */
  notes: string[];
}

function whyNoPixels(screen: Screen, pixels: Pixels | undefined): string | undefined {
  if (findError(screen, 'SECURE_WINDOW')) return 'this window forbids screenshots';
  if (findError(screen, 'SCREEN_CHANGED_DURING_CAPTURE'))
    return 'the picture may not match the elements. Capture the screen again';
  return pixels ? undefined : 'there is no picture';
}

/** Every measurement that the rules can make on a capture, passed or failed. */
export function readingsOf(screen: Screen, pixels?: Pixels): Reading[] {
  const scene = sceneOf(screen, whyNoPixels(screen, pixels) ? undefined : pixels);
  return [readContrast, readTouchTargets, readMissingLabels, readSameLabels].flatMap((read) =>
    read(scene),
  );
}

export function groupFailures(readings: Reading[]): Suggestion[] {
  const groups = new Map<string, Suggestion>();
  for (const { rule, cause, measured, node } of readings.filter(({ fails }) => fails)) {
    const group = groups.get(`${rule} ${cause}`);
    if (group) group.nodes.push(node);
    else groups.set(`${rule} ${cause}`, { rule, measured, nodes: [node] });
  }
  return [...groups.values()];
}

export function suggest(screen: Screen, pixels?: Pixels): Suggestions {
  if (screen.roots.length === 0)
    return {
      suggestions: [],
      notes: ['Nothing was checked, because this capture has no elements.'],
    };
  const noPixels = whyNoPixels(screen, pixels);
  const notes = present([
    noPixels && `Contrast was not checked, because ${noPixels}.`,
    !screen.densityDpi &&
      'Touch targets and small text were not checked, because the density is unknown.',
  ]);
  return { suggestions: groupFailures(readingsOf(screen, pixels)), notes };
}
