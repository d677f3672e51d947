import { present } from '../../../core/lists';
import type { Confidence } from '../../../core/schema/fields';
import type { SourceCandidate } from '../../../core/schema/source';
import { shorten } from '../../../core/text';

export const CONFIDENCE_NAMES: Record<Confidence, string> = {
  HIGH: 'Sure',
  MEDIUM: 'Likely',
  LOW: 'Possible',
  NONE: 'Unlikely',
};

export function shortLocation({ file, line }: Pick<SourceCandidate, 'file' | 'line'>): string {
  return present([file.split('/').at(-1), line]).join(':');
}

export function reasonText({
  matchedTerms: [term],
  matchReasons,
  caution,
}: SourceCandidate): string {
  const has = (words: string): boolean => matchReasons.some((reason) => reason.includes(words));
  const how = has('testTag') ? 'Has the id' : has('stringResource') ? 'Uses the string' : 'Writes';
  const match =
    term &&
    `${how} “${shorten(term, 40)}”${has('nearby text') ? ', and the rest of the screen agrees' : ''}.`;
  return present([match, caution]).join(' ');
}
