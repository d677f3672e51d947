import { parseArgs, type ParseArgsConfig } from 'node:util';
import { messageOf } from '../core/errors';

export const DEFAULT_PORT = 4747;

/** A wrong command line. */
export class UsageError extends Error {}

export const TEXT = { type: 'string' } as const;
export const SWITCH = { type: 'boolean' } as const;

type Parsed<Options extends ParseArgsConfig['options']> = ReturnType<
  typeof parseArgs<{ options: Options; allowPositionals: true }>
>;

/** @param operands how many arguments without a flag the command takes */
export function readArguments<const Options extends ParseArgsConfig['options']>(
  args: string[],
  options: Options,
  operands = 0,
): Parsed<Options> {
  try {
    const parsed = parseArgs({ args, options, allowPositionals: true });
    const extra = parsed.positionals[operands];
    if (extra !== undefined) throw new Error(`Unexpected argument "${extra}".`);
    return parsed;
  } catch (error) {
    throw new UsageError(messageOf(error));
  }
}

export function readFlags<const Options extends ParseArgsConfig['options']>(
  args: string[],
  options: Options,
): Parsed<Options>['values'] {
  return readArguments(args, options).values;
}

export function readPort(port = String(DEFAULT_PORT)): number {
  if (/^\d+$/.test(port) && Number(port) >= 1 && Number(port) <= 65535) return Number(port);
  throw new UsageError(`--port takes a number from 1 to 65535, not "${port}".`);
}
