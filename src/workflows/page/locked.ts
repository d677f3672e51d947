import { RuleError } from '../../core/errors';

export function phoneLocked(): RuleError {
  return new RuleError(
    'PHONE_LOCKED',
    'The phone is locked or asleep. Ask the reviewer to unlock it. "Stay awake" in its Developer options keeps it on while it is plugged in.',
  );
}
