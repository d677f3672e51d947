import { paintScreen } from './paint';
import type { Settings } from './settings';
import { SimulatedBus, simulatedPhone } from './usb';

/** A bus with the demo phone plugged in, and that phone's settings. */
export function demoPhone(): { usb: USB; settings: Settings } {
  const bus = new SimulatedBus();
  const android = simulatedPhone(paintScreen, {
    pictureMs: 60,
    idleMs: 300,
    splashMs: 600,
    keyboardMs: 250,
  });
  bus.plug(android);
  return { usb: bus.usb, settings: android.settings };
}
