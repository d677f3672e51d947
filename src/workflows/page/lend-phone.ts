import type { Link } from '../../core/connection/status';
import { RuleError } from '../../core/errors';
import type { Session } from '../../core/schema/session';
import { mixesDemo } from '../../core/session/demo';
import type { Ports } from './ports';

function reasonToKeep({ simulated, relayed, phase }: Link): string | undefined {
  if (simulated) return 'This is the simulated demo phone. Nothing can be installed on it.';
  if (relayed) return 'The page reaches the phone through adb, so you can install as it is.';
  if (phase !== 'connected') return 'The page does not hold a phone, so adb can use it as it is.';
  return undefined;
}

/** USB has one owner at a time, so the page lets go for an agent that has a build to install. */
export async function lendPhone({ phone, drafts }: Ports): Promise<object> {
  const message = reasonToKeep(phone.link);
  if (message) return { released: false, message };
  await drafts.captured;
  await phone.lend();
  return {
    released: true,
    message:
      'adb can use the phone now. Install your build, then run "adb kill-server", so that the page can take the phone back at your next phone tool.',
  };
}

/** Takes back a lent or released phone. Resolves to whether it has one that fits the session. */
export async function phoneFor({ phone }: Ports, session: Session): Promise<boolean> {
  await phone.demoStarted;
  const released = phone.link.phase === 'released' && !session.simulated;
  if (phone.lent || released) await phone.takeBack();
  return phone.link.phase === 'connected' && !mixesDemo(session, phone.link);
}

/** Takes back a lent phone. Throws, in words for the agent, if there is none to use. */
export async function needPhone({ phone }: Ports): Promise<void> {
  if (phone.lent || phone.link.phase === 'busy') await phone.takeBack();
  if (phone.link.phase === 'connected') return;
  if (phone.link.phase === 'busy') {
    throw new RuleError(
      'PHONE_BUSY',
      'adb still holds the phone. Run "adb kill-server" and call this again. If Android Studio is open, it restarts adb: ask the reviewer to quit it, or to use "fixthis-web serve --adb".',
    );
  }
  const { headline, message } = phone.status;
  throw new RuleError(
    'NO_DEVICE',
    `The page has no phone. Ask the reviewer to connect it. The page tells them: ${headline}. ${message}`,
  );
}

export function phoneNotAllowed(): RuleError {
  return new RuleError(
    'PHONE_NOT_ALLOWED',
    'Ask the reviewer to turn on "Let the agent use the phone", under "Agent" at the foot of the page.',
  );
}
