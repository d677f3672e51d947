import { distinct, groupBy } from '../lists';
import type { Absence, LayoutFault } from './layout-faults';

const MOST_NAMED = 3;

/** In the order in which they are told. */
const HEADINGS: Record<LayoutFault['kind'], string> = {
  missing: 'Missing',
  overlap: 'Overlaps',
  cut_off: 'May be cut off',
  unsure: 'Not found, cannot tell why',
  scrolled: 'Scrolled out of view',
};

export const PIN_ABSENCES: Record<Absence, string> = {
  missing: 'is missing',
  scrolled: 'is scrolled out of view',
  unsure: 'could not be found for certain',
};

/** What scrolls can still be reached, and what cannot be told is no finding. */
export function isFinding({ kind }: Pick<LayoutFault, 'kind'>): boolean {
  return kind !== 'scrolled' && kind !== 'unsure';
}

/** One line for each kind of fault. */
export function faultLines(
  faults: LayoutFault[],
): { kind: LayoutFault['kind']; heading: string; text: string }[] {
  const byKind = groupBy(faults, ({ kind }) => kind);
  return (Object.keys(HEADINGS) as LayoutFault['kind'][]).flatMap((kind) => {
    const names = distinct(
      (byKind.get(kind) ?? []).map(({ labels }) =>
        labels.map((label) => `“${label}”`).join(' with '),
      ),
    );
    const more = names.length > MOST_NAMED ? ` and ${names.length - MOST_NAMED} more` : '';
    const text = names.slice(0, MOST_NAMED).join(', ') + more;
    return names.length > 0 ? { kind, heading: HEADINGS[kind], text } : [];
  });
}
