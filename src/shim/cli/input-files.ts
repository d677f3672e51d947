import { resolve } from 'node:path';
import { InputError, messageOf } from '../../core/errors';
import { DUMP_LIMITS, INDEX_LIMITS } from '../../core/limits';
import type { Screen } from '../../core/schema/screen';
import { parseDump } from '../../core/screen/dump';
import { packageOf } from '../../core/screen/visible';
import type { Size } from '../../core/screen/geometry';
import { rootsOf } from '../../core/screen/roots';
import { blankScreen } from '../../core/screen/screen';
import { decodeText } from '../../core/text';
import { readWithin } from '../disk/bounded-read';

const LIMITS = { dump: DUMP_LIMITS.bytes, index: INDEX_LIMITS.bytes };

export function readInput<T>(
  file: string,
  what: keyof typeof LIMITS,
  read: (text: string) => T,
): T {
  try {
    return read(decodeText(readWithin(file, LIMITS[what])));
  } catch (error) {
    const cause =
      error instanceof InputError ? error.message : `It cannot be opened (${messageOf(error)}).`;
    throw new InputError(`The ${what} ${resolve(file)} cannot be used: ${cause}`);
  }
}

export function dumpScreen(text: string): Screen {
  const dump = parseDump(text);
  const packageName = packageOf(dump);
  const app = packageName ? { packageName, debuggable: false } : undefined;
  return { ...blankScreen('dump', 0, 'file'), roots: rootsOf(dump), app };
}

/** A dump does not give the screen's size. A dialog's margins are equal, which gives a fair one. */
export function guessSize({ roots }: Screen): Size {
  const boxes = roots.map((root) => root.boundsInWindow);
  return {
    width: Math.max(1, ...boxes.map((box) => box.left + box.right)),
    height: Math.max(1, ...boxes.map((box) => box.top + box.bottom)),
  };
}
