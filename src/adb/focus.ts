import type { ListedWindow } from './commands/dumpsys-window';
import type { PhoneState } from './commands/phone-state';
import type { Phone } from './phone';

/** What is in front, with the window that has the focus. */
export interface Focus {
  state: PhoneState;
  window?: ListedWindow;
}

export function sameFront(a: PhoneState, b: PhoneState): boolean {
  const keyOf = ({ facts, focusId, locked }: PhoneState) =>
    JSON.stringify([facts, focusId, locked]);
  return keyOf(a) === keyOf(b);
}

/** @param earlier spares reading the long list of windows, if nothing has changed since */
export async function readFocus(phone: Phone, earlier?: Focus): Promise<Focus> {
  const state = await phone.state();
  if (earlier && sameFront(earlier.state, state)) return { state, window: earlier.window };
  return { state, window: await phone.focusedWindow(state).catch(() => undefined) };
}
