import { InputError } from './errors';

const MB = 1024 ** 2;

/** The most that an input may hold, and what a person can do about one that holds more. */
export interface Limit {
  most: number;
  unit: string;
  advice: string;
}

function limits<Name extends string>(
  advice: string,
  measures: Record<Name, [most: number, unit: string]>,
): Record<Name, Limit> {
  const entries = Object.entries<[number, string]>(measures);
  return Object.fromEntries(
    entries.map(([name, [most, unit]]) => [name, { most, unit, advice }]),
  ) as Record<Name, Limit>;
}

export const DUMP_LIMITS = limits('Save one screen, with "uiautomator dump --compressed".', {
  bytes: [64 * MB, 'bytes'],
  elements: [50_000, 'elements'],
  // Android's own view system overflows its stack long before this.
  depth: [500, 'levels'],
});

export const PICTURE_LIMITS = limits('Crop it or scale it down.', {
  bytes: [64 * MB, 'bytes'],
  // An 8K screen has half as many.
  pixels: [70_000_000, 'pixels'],
  // No browser has a larger canvas.
  side: [65_535, 'pixels on one side'],
});

export const BUNDLE_LIMITS = limits('Split the review into smaller sessions, and export each.', {
  packed: [1024 * MB, 'bytes'],
  unpacked: [1024 * MB, 'bytes when unpacked'],
  file: [256 * MB, 'bytes'],
  entries: [60_000, 'files and folders'],
  sessions: [200, 'sessions'],
});

export const PROJECT_LIMITS = limits(
  "Choose the app's own folder, or list generated code in a .gitignore.",
  {
    entries: [1_000_000, 'files and folders'],
    sources: [50_000, 'source files'],
    bytes: [512 * MB, 'bytes of source'],
  },
);

/** A larger source file is generated or data. It is skipped, and the rest of the project is read. */
export const MAX_SOURCE_BYTES = 2 * MB;

export const INDEX_LIMITS = limits("Use the project's own source instead.", {
  bytes: [64 * MB, 'bytes'],
});

export class LimitError extends InputError {
  /** An error that leaves a worker keeps its name, and not its class. */
  override name = 'LimitError';

  constructor({ most, unit, advice }: Limit, subject = 'It') {
    const amount = unit.startsWith('bytes')
      ? `is over the limit of ${unit.replace('bytes', `${most / MB} MB`)}`
      : `has more than ${most.toLocaleString('en')} ${unit}`;
    super(`${subject} ${amount}. ${advice}`);
  }
}

export function checkLimit(amount: number, limit: Limit, subject?: string): void {
  if (amount > limit.most) throw new LimitError(limit, subject);
}
