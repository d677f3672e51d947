import { InputError } from '../../core/errors';
import { ensureServed } from '../serve/server';

export async function serve(flags: { port: number; adb?: boolean }): Promise<void> {
  const { url, reused, relayProblem } = await ensureServed(flags);
  // Our own relay starts to work once adb runs, but a reused server never gains one.
  if (relayProblem && reused) throw new InputError(relayProblem);
  if (relayProblem) console.error(`fixthis-web: ${relayProblem}`);
  const relay = flags.adb ? ' with the adb relay' : '';
  console.log(`fixthis-web is ${reused ? 'already ' : ''}running${relay} at ${url}`);
}
