import { afterEach, expect, it, vi } from 'vitest';
import { png } from '../../tests/support/fixtures';
import { generateAdbKey } from './key';
import { PhoneLink } from './link';
import { OpenError } from './route';
import { SimulatedBus, simulatedPhone } from './simulator/usb';
import { pause } from './transport/deadline';
import { usbRoute } from './usb';

const key = await generateAdbKey();

afterEach(() => vi.useRealTimers());

/** A phone that adb holds, on a computer so busy that each part takes this many milliseconds. */
function busyComputer({ refusalMs = 0, lookUpMs = 0, listMs = 0 }) {
  vi.useFakeTimers();
  const bus = new SimulatedBus();
  const android = simulatedPhone(async () => png(), {});
  bus.plug(android);
  const held = {
    ...{ id: 'usb', serial: android.settings.serial, relayed: false, close: async () => {} },
    open: () => pause(refusalMs).then(() => Promise.reject(new OpenError('busy', 'Held'))),
  };
  let listed = false;
  const relay = {
    async list() {
      const devices = listed ? await usbRoute(bus.usb, async () => key).list() : [];
      return devices.map((device) => ({ ...device, relayed: true }));
    },
    watch: ({ plugged }) => pause(listMs).then(() => ((listed = true), plugged())),
  };
  const rig = { android, state: undefined };
  rig.link = new PhoneLink({
    onChange: (state) => (rig.state = state),
    findRelay: () => pause(lookUpMs).then(() => relay),
    awaitsRelay: true,
  }).add({ list: async () => [held], watch() {} });
  return rig;
}

it.each([
  { refusalMs: 5000, listMs: 1000 },
  { refusalMs: 1000, listMs: 5000 },
  { lookUpMs: 20_000 },
  { lookUpMs: 4000, refusalMs: 3000, listMs: 100 },
])('gets through to the relay with %o', async (delays) => {
  const rig = busyComputer(delays);
  void rig.link.connect();
  await vi.advanceTimersByTimeAsync(30_000);
  await vi.waitFor(() => expect(rig.state).toMatchObject({ phase: 'connected', relayed: true }));
});

it('tries USB without waiting for a slow look-up of the relay', async () => {
  const rig = busyComputer({ lookUpMs: 20_000 });
  void rig.link.connect();
  await vi.advanceTimersByTimeAsync(4000);
  expect(rig.state.phase).toBe('busy');
});
