import { isColumn, type Reference } from '../index/references';
import type { Use } from '../index/texts';
import type { Features } from './features';

/** A shorter name, such as `it`, is part of too many class names. */
const LEAST_NAME = 3;
const MAX_READERS = 12;

/** Whether the code that reads a property has the class of the datum at hand. Many classes have a `title`. */
export function readerFit(datum: Use, { unit, mention }: Use): Features {
  const { maker } = datum.mention;
  const { owner } = datum.unit;
  const { qualifier } = mention;
  const isField = maker !== undefined && unit.graph.named(maker).length > 0;
  if (!qualifier) return { readsVariable: isField && unit.owner !== maker };
  const type = isField ? maker : owner;
  if (!type) return {};
  // An extension is named after its type: `PeriodLabels on Period`.
  const isNamed = unit.declared.uses.some((name) =>
    isField ? name === type : name.length > LEAST_NAME && type.startsWith(name),
  );
  const isCalledSo =
    qualifier.length > LEAST_NAME && type.toLowerCase().endsWith(qualifier.toLowerCase());
  return { readsOwnType: isNamed || isCalledSo };
}

/** The places that may show a property. Of many, only those that have its class count, and then those that draw it. */
export function likelyReaders(datum: Use, references: Reference[]): Reference[] {
  const shown = references.filter(({ use }) => use.mention.channel || use.unit.draws);
  if (shown.length === 0 || (shown.length <= MAX_READERS && !isColumn(datum))) return shown;
  const typed = shown.filter(({ use }) => readerFit(datum, use).readsOwnType);
  const drawn = typed.length > MAX_READERS ? typed.filter(({ use }) => use.mention.channel) : typed;
  return drawn.length > 2 * MAX_READERS ? [] : drawn;
}
