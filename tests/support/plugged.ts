import { expect, vi } from 'vitest';
import { generateAdbKey } from '../../src/adb/key';
import { PhoneLink } from '../../src/adb/link';
import { phoneCommands } from '../../src/adb/port/phone-commands';
import { SimulatedBus, simulatedPhone } from '../../src/adb/simulator/usb';
import { usbRoute } from '../../src/adb/usb';
import { png } from './fixtures';

const key = await generateAdbKey();
const PICTURE = png(1080, 2400);

/** A simulated phone on a bus, and a link to that bus which has not yet connected. */
export function plugged(settings = {}, padding = 0) {
  const bus = new SimulatedBus();
  const android = simulatedPhone(
    async () => Buffer.concat([PICTURE, Buffer.alloc(padding)]),
    settings,
  );
  const device = bus.plug(android);
  const phases = [];
  let state;
  const link = new PhoneLink({
    onChange(next) {
      state = next;
      phases.push(next.phase);
    },
  }).add(usbRoute(bus.usb, async () => key));
  const rig = {
    ...{ bus, android, device, link, phases },
    /** The page's `Device` port, without the commands that need a canvas. */
    commands: phoneCommands(() => link.phone),
    latest: () => state,
    reaches: (phase) => vi.waitFor(() => expect(state?.phase).toBe(phase), { timeout: 4000 }),
    async connected() {
      await link.resume();
      expect(state.phase).toBe('connected');
      return rig;
    },
  };
  return rig;
}
