import { groupBy } from '../lists';
import type { Measurement, OtherElement, Verification } from '../schema/verification';
import { resultLines } from '../suggestions/wording';

// What Verify says about a request's marks, in the page, the report and a reply to an agent.

export const MEASURED_NAMES: Record<Measurement['what'], string> = {
  wording: 'Wording',
  width: 'Width',
  height: 'Height',
  gap: 'Gap',
  'text-colour': 'Text colour',
  background: 'Background',
  place: 'Place',
};

export interface MeasuredLine {
  text: string;
  /** Only for a wanted value or place. */
  outcome?: Measurement['outcome'];
}

/** Such as `Gap missed: asked for 16 dp, got 12 dp`. */
export function describeMeasurement({ what, outcome, asked, got, why }: Measurement): string {
  const name = MEASURED_NAMES[what];
  const request = what === 'place' ? `asked to ${asked}` : `asked for ${asked}`;
  if (outcome === 'unmeasurable') return `${name} not measurable: ${request}, but ${why}`;
  const result = what === 'place' ? `; measured: ${got}` : `, got ${got}`;
  return `${name} ${outcome}: ${request}${outcome === 'met' && got === asked ? '' : result}`;
}

function fateOf({ verdict, changes }: OtherElement): string {
  if (verdict === 'gone') return 'gone';
  if (verdict !== 'found') return 'not found for certain';
  const names = new Intl.ListFormat('en-GB').format(changes.map(({ what }) => what));
  // A covered or withheld text cannot be compared, so it is not called the same.
  return names ? `${names} changed` : 'no change seen';
}

export function othersChanged({ elements = [] }: Verification): boolean {
  return elements.some(({ verdict, changes }) => verdict !== 'found' || changes.length > 0);
}

/** What became of the further elements. Those that fared alike share a line. */
export function describeOthers({ elements = [], spacing, verdict }: Verification): string[] {
  if (verdict === 'by_eye') return [];
  const fates = [...groupBy(elements, fateOf)].map(([fate, alike]) => {
    const letters = alike.map(({ letter }) => letter).join(', ');
    return `${alike.length > 1 ? 'Elements' : 'Element'} ${letters}: ${fate}`;
  });
  if (!spacing) return fates;
  const { before, after } = spacing;
  return [
    ...fates,
    ...(before === after ? [`Still ${after}`] : [`Before: ${before}`, `Now: ${after}`]),
  ];
}

export function measuredLines(verification: Verification): MeasuredLine[] {
  const { measurements = [] } = verification;
  return [
    ...measurements.map((each) => ({ text: describeMeasurement(each), outcome: each.outcome })),
    ...resultLines(verification.suggestions),
    ...describeOthers(verification).map((text) => ({ text })),
  ];
}
