import { messageOf, RuleError } from '../../core/errors';

export function phoneLocked(): RuleError {
  return new RuleError(
    'PHONE_LOCKED',
    'The phone is locked or asleep. Ask the reviewer to unlock it. "Stay awake" in its Developer options keeps it on while it is plugged in.',
  );
}

export function isLocked(error: unknown): boolean {
  return error instanceof RuleError && error.code === 'PHONE_LOCKED';
}

/** An error's message, with the lock put in words for the one who holds the phone. */
export function forReviewer(error: unknown): string {
  return isLocked(error)
    ? 'The phone is locked. Unlock it. “Stay awake” in its Developer options keeps it on.'
    : messageOf(error);
}
