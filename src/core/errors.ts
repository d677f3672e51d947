/** A failure the person can act on. Its message names the cause and the next step. */
export class InputError extends Error {
  override name = 'InputError';
}

/** A refusal that agents match by its `CODE:` prefix. */
export class RuleError extends Error {
  override name = 'RuleError';

  constructor(
    readonly code: string,
    explanation: string,
  ) {
    super(`${code}: ${explanation}`);
  }
}

/** The browser could not store a change. */
export class StorageError extends Error {}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
