import { InputError } from '../errors';

/** A session or a connection. */
interface MaybeDemo {
  simulated?: boolean;
}

/** Screens of the demo phone and of real ones never share a session. */
export function mixesDemo(session: MaybeDemo, phone: MaybeDemo): boolean {
  return Boolean(session.simulated) !== Boolean(phone.simulated);
}

/** @param connect starts the sentence that gives the next step */
export function checkNoMix(session: MaybeDemo, phone: MaybeDemo, connect = 'Connect'): void {
  if (!mixesDemo(session, phone)) return;
  throw new InputError(
    session.simulated
      ? `This review was made on the demo phone. ${connect} the demo phone to go on.`
      : `This review is of a real app, and the demo phone is connected. ${connect} the real phone to go on.`,
  );
}
