import {
  argumentNamed,
  pathOf,
  positionalArguments,
  type Expression,
} from '../../syntax/expression';
import { ANY } from '../../syntax/outline';
import type { Follow } from './conditions';
import { partOf, type Value } from './value';

export interface Colour {
  /** As `#RRGGBB`. */
  rgb: string;
  alpha: number;
}

const table = (rows: string): Map<string, string> =>
  new Map(rows.split(', ').map((row) => row.split(' ') as [string, string]));

/** The named colours of Compose and of android.graphics.Color. */
const ANDROID = table(
  'black 000000, white FFFFFF, red FF0000, green 00FF00, blue 0000FF, yellow FFFF00, cyan 00FFFF, magenta FF00FF, gray 888888, lightgray CCCCCC, ltgray CCCCCC, darkgray 444444, dkgray 444444',
);
const FLUTTER = table(
  'black 000000, white FFFFFF, red F44336, pink E91E63, purple 9C27B0, deeppurple 673AB7, indigo 3F51B5, blue 2196F3, lightblue 03A9F4, cyan 00BCD4, teal 009688, green 4CAF50, lightgreen 8BC34A, lime CDDC39, yellow FFEB3B, amber FFC107, orange FF9800, deeporange FF5722, brown 795548, grey 9E9E9E, bluegrey 607D8B',
);
const CSS = table(
  'black 000000, white FFFFFF, red FF0000, green 008000, blue 0000FF, yellow FFFF00, orange FFA500, purple 800080, gray 808080, grey 808080',
);

function named(name: string, names: Map<string, string>): Colour | undefined {
  if (/^transparent$/i.test(name)) return { rgb: '#000000', alpha: 0 };
  // Flutter's `white70` is white at 70%.
  const [, base = name, percent = 100] = /^(white|black)(\d\d)$/.exec(name) ?? [];
  const digits = names.get(base.toLowerCase());
  return digits ? { rgb: `#${digits}`, alpha: Number(percent) / 100 } : undefined;
}

/** Android writes the alpha first, and CSS last. */
function fromHex(written: string, alphaLast: boolean): Colour | undefined {
  const digits = written.length <= 4 ? written.replace(/./g, '$&$&') : written;
  if (!/^([\da-f]{2}){3,4}$/i.test(digits)) return undefined;
  const alpha = digits.length === 6 ? 'FF' : alphaLast ? digits.slice(6) : digits.slice(0, 2);
  const rgb = alphaLast ? digits.slice(0, 6) : digits.slice(-6);
  return { rgb: `#${rgb.toUpperCase()}`, alpha: parseInt(alpha, 16) / 255 };
}

function fromChannels(channels: number[], alpha = 1): Colour | undefined {
  if (channels.length !== 3 || !channels.every((each) => each >= 0 && each <= 255))
    return undefined;
  const digits = channels.map((each) => Math.round(each).toString(16).padStart(2, '0'));
  return { rgb: `#${digits.join('').toUpperCase()}`, alpha };
}

function fromText(text: string, isCss: boolean): Colour | undefined {
  if (text.startsWith('#')) return fromHex(text.slice(1), isCss);
  if (text.startsWith('@android:color/')) return named(text.slice(15), ANDROID);
  const channels = /^rgba?\((.+)\)$/.exec(text)?.[1]?.split(',').map(Number);
  return channels ? fromChannels(channels.slice(0, 3), channels[3]) : named(text, CSS);
}

function numberOf(node: Expression | undefined): number {
  return node?.kind === 'number' ? Number(node.name.replace(/(?<!^0x.*)f$/i, '')) : NaN;
}

/** The colour that a followed value is, if its code says so. */
export function colourOf(
  value: Value,
  follow: Follow,
  isCss: boolean,
  depth = 0,
): Colour | undefined {
  const { node } = value;
  const { kind, name, receiver } = node;
  if (kind === 'text' && node.children.length === 0) return fromText(name, isCss);
  if (kind === 'number')
    return /^0x\w{6,}/i.test(name) ? fromHex(name.slice(2).replace(/_|L$/g, ''), false) : undefined;
  if (kind === 'name' && /^colors?$/i.test(receiver?.name ?? ''))
    return named(name, receiver?.name === 'Colors' ? FLUTTER : ANDROID);
  if ((kind !== 'call' && kind !== 'text') || depth > 3) return undefined;

  const inner = (part: Expression | undefined): Colour | undefined => {
    const [end] = part ? follow(partOf(value, part)) : [];
    return end && colourOf(end, follow, isCss, depth + 1);
  };
  if (kind === 'text') {
    // A script appends the alpha to a token: `${colors.primary}20`.
    const token = name.startsWith(ANY) ? inner(node.children[0]) : undefined;
    return token && fromText(token.rgb + name.slice(1), isCss);
  }
  const [first] = positionalArguments(node);
  const numbers = node.children.map(numberOf);
  const [a = NaN, ...rest] = numbers;
  if (/fromARGB$|Color\.argb$/.test(pathOf(node))) return fromChannels(rest, a / 255);
  if (/fromRGBO$|Color\.rgb$/.test(pathOf(node)))
    return fromChannels(numbers.slice(0, 3), numbers[3]);
  if (/^(Color|parseColor)$/.test(name)) return numbers.length === 1 ? inner(first) : undefined;
  if (name === 'toColorInt') return inner(receiver);
  if (!/^(copy|withOpacity|withValues|withAlpha)$/.test(name)) return undefined;
  const base = inner(receiver);
  const alpha = numberOf(argumentNamed(node, 'alpha') ?? first) / (name === 'withAlpha' ? 255 : 1);
  return base && alpha <= 1 ? { ...base, alpha } : base;
}

export function colourText({ rgb, alpha }: Colour): string {
  return alpha < 1 ? `${rgb} at ${Math.round(alpha * 100)}%` : rgb;
}
