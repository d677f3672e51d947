import type { ChangedPhones } from '../../core/connection/changed-phones';
import type { ChangeStore } from '../port/display-commands';
import { paintScreen } from './paint';
import type { Settings } from './settings';
import { SimulatedBus, simulatedPhone } from './usb';

/** A bus with the demo phone plugged in, that phone's settings, and a place for its old values. */
export function demoPhone(): { usb: USB; settings: Settings; changes: ChangeStore } {
  const bus = new SimulatedBus();
  const android = simulatedPhone(paintScreen, {
    pictureMs: 60,
    idleMs: 300,
    splashMs: 600,
    keyboardMs: 250,
    configMs: 200,
  });
  bus.plug(android);
  let changed: ChangedPhones = {};
  const changes: ChangeStore = {
    read: async () => changed,
    write: async (phones) => void (changed = phones),
  };
  return { usb: bus.usb, settings: android.settings, changes };
}
