import { InputError } from './errors';

const MB = 1024 ** 2;

/** The most that an input may hold, and what a person can do about one that holds more. */
export interface Limit {
  most: number;
  /** What is counted. Without a unit, it is bytes. */
  unit?: string;
  /** Which bytes, as in "when unpacked". */
  qualifier?: string;
  advice: string;
}

function limits<Name extends string>(
  advice: string,
  measures: Record<Name, Omit<Limit, 'advice'>>,
): Record<Name, Limit> {
  const entries = Object.entries<object>(measures).map(([name, each]) => [
    name,
    { ...each, advice },
  ]);
  return Object.fromEntries(entries) as Record<Name, Limit>;
}

export const DUMP_LIMITS = limits('Save one screen, with "uiautomator dump --compressed".', {
  bytes: { most: 64 * MB },
  elements: { most: 50_000, unit: 'elements' },
  // Android's own view system overflows its stack long before this.
  depth: { most: 500, unit: 'levels' },
});

export const PICTURE_LIMITS = limits('Crop it or scale it down.', {
  bytes: { most: 64 * MB },
  // An 8K screen has half as many.
  pixels: { most: 70_000_000, unit: 'pixels' },
  // No browser has a larger canvas.
  side: { most: 65_535, unit: 'pixels on one side' },
});

/** A file that is attached to a comment. It may be larger than a capture, because it is scaled down. */
export const ATTACHED_LIMITS = limits('Export it at a smaller scale, or crop it.', {
  bytes: { most: 64 * MB },
  pixels: { most: 150_000_000, unit: 'pixels' },
  side: PICTURE_LIMITS.side,
});

/** For each request, answer and reopening. */
export const ATTACHED_COUNT: Limit = {
  most: 6,
  unit: 'pictures',
  advice: 'Delete one, or write another request.',
};

/** An attached picture is scaled down to this. Any phone's screen is kept as it is. */
export const ATTACHED_STORED = { pixels: 8_000_000, side: 16_384 };

export const BUNDLE_LIMITS = limits('Split the review into smaller sessions, and export each.', {
  packed: { most: 1024 * MB },
  unpacked: { most: 1024 * MB, qualifier: 'when unpacked' },
  file: { most: 256 * MB },
  entries: { most: 60_000, unit: 'files and folders' },
  sessions: { most: 200, unit: 'sessions' },
});

export const PROJECT_LIMITS = limits(
  "Choose the app's own folder, or list generated code in a .gitignore.",
  {
    entries: { most: 1_000_000, unit: 'files and folders' },
    sources: { most: 50_000, unit: 'source files' },
    bytes: { most: 512 * MB, qualifier: 'of source' },
  },
);

/** A larger source file is generated or data. It is skipped, and the rest of the project is read. */
export const MAX_SOURCE_BYTES = 2 * MB;

export const INDEX_LIMITS = limits("Use the project's own source instead.", {
  bytes: { most: 64 * MB },
});

export class LimitError extends InputError {
  /** An error that leaves a worker keeps its name, and not its class. */
  override name = 'LimitError';

  constructor({ most, unit, qualifier = '', advice }: Limit, subject = 'It') {
    const amount = unit
      ? `has more than ${most.toLocaleString('en')} ${unit}`
      : `is over the limit of ${most / MB} MB ${qualifier}`.trimEnd();
    super(`${subject} ${amount}. ${advice}`);
  }
}

export function checkLimit(amount: number, limit: Limit, subject?: string): void {
  if (amount > limit.most) throw new LimitError(limit, subject);
}
