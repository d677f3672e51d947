import { present } from '../lists';
import type { SuggestionResults, SuggestionRule } from '../schema/suggestion';
import type { Measurement } from '../schema/verification';

const NAMES: Record<SuggestionRule, string> = {
  contrast: 'Low text contrast',
  'touch-target': 'Small touch target',
  'no-label': 'No label',
  'same-label': 'Duplicate label',
};

const REMEDIES: Record<SuggestionRule, string> = {
  contrast: 'Raise it to at least 4.5:1, or 3:1 for large text.',
  'touch-target': 'Make the area that takes taps at least 48 × 48 dp.',
  'no-label': 'Add a content description that says what it does.',
  'same-label': 'Give each a description that tells a screen reader which one it is.',
};

interface Measured {
  rule: SuggestionRule;
  measured: string;
}

export function nameOfRule(rule: SuggestionRule): string {
  return NAMES[rule];
}

/** Such as `Small touch target: 24 × 24 dp`. */
export function describeFinding({ rule, measured }: Measured): string {
  return `${NAMES[rule]}: ${measured}`;
}

/** The comment of the request that a suggestion becomes. It quotes nothing that a cover could hide. */
export function requestOf(finding: Measured): string {
  return `${describeFinding(finding)}. ${REMEDIES[finding.rule]}`;
}

export interface ResultLine {
  text: string;
  outcome: Measurement['outcome'];
}

function findingLine({ rule, state, measured }: NonNullable<SuggestionResults['finding']>) {
  const name = NAMES[rule];
  const lines: Record<typeof state, ResultLine> = {
    gone: { text: `${name} is gone${measured ? `: ${measured}` : ''}`, outcome: 'met' },
    remains: { text: `${name} remains: ${measured}`, outcome: 'missed' },
    unknown: { text: `${name} could not be measured again`, outcome: 'unmeasurable' },
  };
  return lines[state];
}

export function resultLines({ finding, newFindings = [] }: SuggestionResults = {}): ResultLine[] {
  return present<ResultLine>([
    finding && findingLine(finding),
    ...newFindings.map(({ rule, measured, bounds }): ResultLine => {
      const place = `(${Math.round(bounds.left)}, ${Math.round(bounds.top)})`;
      return { text: `New at ${place}. ${describeFinding({ rule, measured })}`, outcome: 'missed' };
    }),
  ]);
}
