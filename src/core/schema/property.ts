import type { Confidence } from './fields';

export const PROPERTY_KINDS = [
  'wording',
  'text-colour',
  'background',
  'text-size',
  'size',
  'padding',
  'gap',
  'icon',
  'shape',
  'action',
] as const;
export type PropertyKind = (typeof PROPERTY_KINDS)[number];

/** A line that sets a property, or holds its value. */
export interface PropertyLine {
  repoFile: string;
  line: number;
  /** What it comes to. A colour is `#RRGGBB`, maybe followed by ` at 50%`. */
  value?: string;
  confidence: Confidence;
  /** Nothing sets the property, and this is the call or element where it would go. */
  absent?: true;
  /** How many places use this line, if more than one does. */
  sharedBy?: number;
}

/** Each list has its best line first. */
export type Properties = Record<PropertyKind, PropertyLine[]>;

/** The CSS colour of a value that is one. */
export function swatchOf(value: string | undefined): string | undefined {
  const [, rgb, percent] = /^(#[\dA-F]{6})(?: at (\d+)%)?$/.exec(value ?? '') ?? [];
  if (!rgb || !percent) return rgb;
  return (
    rgb +
    Math.round(Number(percent) * 2.55)
      .toString(16)
      .padStart(2, '0')
  );
}
