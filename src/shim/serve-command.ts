import { InputError } from '../core/errors';
import { readFlags, readPort, SWITCH, TEXT } from './flags';
import { ensureServed } from './serve';

export async function serve(args: string[]): Promise<void> {
  const flags = readFlags(args, { port: TEXT, adb: SWITCH });
  let reused = false;
  const url = await ensureServed({
    port: readPort(flags.port),
    adb: flags.adb,
    onReuse: () => (reused = true),
    onRelayProblem(message) {
      // Our own relay waits for adb. Another server's lack of one will not pass.
      if (reused) throw new InputError(message);
      console.error(`fixthis-web: ${message}`);
    },
  });
  const relay = flags.adb ? ' with the adb relay' : '';
  console.log(`fixthis-web is ${reused ? 'already ' : ''}running${relay} at ${url}`);
}
