import { present } from '../lists';
import type { DraftItem } from '../schema/draft';
import { marksOf, type Length, type Wanted } from '../schema/mark';
import { pinKind } from '../schema/pin-kind';
import type { SemanticsNode } from '../schema/node';
import type { Screen } from '../schema/screen';
import { sizeOf } from '../screen/geometry';
import { lengthOf } from '../screen/screen';
import { isBlank } from '../text';
import { amountIn, gapOf, gapPartner, wordingAt } from './measure';

type Property = Wanted['property'];

/** A value that the reviewer can ask for, as text. */
export interface WantedField {
  property: Property;
  /** Empty if it cannot be told. */
  now: string;
  wanted?: string;
  unit?: Length['unit'];
}

const LONGEST = 10_000;

export function textOf(wanted: Wanted): string {
  if ('text' in wanted) return wanted.text;
  return 'colour' in wanted ? wanted.colour : String(wanted.amount);
}

export function wantedFields(
  screen: Screen,
  pin: Pick<DraftItem, 'bounds' | 'label' | 'marks' | 'nodeUid' | 'source' | 'tap'>,
  node: SemanticsNode | undefined,
  colours: Partial<Record<'text-colour' | 'background', string>>,
): WantedField[] {
  const asked = (property: Property): Wanted | undefined =>
    marksOf(pin, 'wanted').find(({ wanted }) => wanted.property === property)?.wanted;

  function field(property: Property, now = ''): WantedField {
    const wanted = asked(property);
    return { property, now, wanted: wanted && textOf(wanted) };
  }

  function length(property: Property, pixels: number | undefined): WantedField {
    const wanted = asked(property);
    const { unit } = wanted && 'unit' in wanted ? wanted : lengthOf(screen, 0);
    const now = pixels === undefined ? undefined : amountIn(screen, pixels, unit);
    return { ...field(property, now?.toString()), unit };
  }

  const size = pinKind(pin) === 'point' ? undefined : sizeOf(pin.bounds);
  const other = gapPartner(pin);
  return present([
    field('wording', node && wordingAt(screen, node, pin.tap)),
    length('width', size?.width),
    length('height', size?.height),
    other && length('gap', gapOf(pin.bounds, other.bounds)),
    field('text-colour', colours['text-colour']),
    field('background', colours.background),
  ]);
}

function read(
  { property, unit = 'px' }: Pick<WantedField, 'property' | 'unit'>,
  text: string,
): Wanted | undefined {
  if (property === 'wording') return { property, text };
  if (property === 'text-colour' || property === 'background') {
    const digits = /^#?([\da-f]{3}|[\da-f]{6})$/i.exec(text.trim())?.[1]?.toUpperCase();
    const colour = `#${digits?.length === 3 ? digits.replace(/./g, '$&$&') : digits}`;
    return digits ? { property, colour } : undefined;
  }
  const number = new RegExp(`^(\\d+(?:[.,]\\d+)?) ?(?:${unit})?$`, 'i').exec(text.trim())?.[1];
  const amount = Number(number?.replace(',', '.'));
  return amount <= LONGEST ? { property, amount, unit } : undefined;
}

/** Another value for what is already asked for. Nothing if the text is no such value. */
export function retyped(wanted: Wanted, text: string): Wanted | undefined {
  return isBlank(text) ? undefined : read(wanted, text);
}

/** What was typed. An empty field, and one that says what is there now, ask for nothing. */
export function parseWanted(field: WantedField, text: string): Wanted | 'unchanged' | 'invalid' {
  if (isBlank(text)) return 'unchanged';
  const wanted = read(field, text);
  if (!wanted) return 'invalid';
  return textOf(wanted) === field.now ? 'unchanged' : wanted;
}
