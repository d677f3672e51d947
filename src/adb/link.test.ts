import { afterEach, describe, expect, it, vi } from 'vitest';
import { png } from '../../tests/support/fixtures';
import { plugged } from '../../tests/support/plugged';
import { run } from '../../tests/support/slow-phone';
import { connectionStatus } from '../core/connection/status';
import { launchApp, listApps } from './commands/launcher';
import { pause } from './transport/deadline';
import { DisconnectedError, TimeoutError } from './transport/errors';
import { generateAdbKey } from './key';
import { SimulatedBus, simulatedPhone } from './simulator/usb';
import { usbRoute } from './usb';

afterEach(() => vi.useRealTimers());

describe('connecting', () => {
  it.each([26, 28, 29, 30, 33, 36])('reads what is in front on API %i', async (sdk) => {
    const { link, android, latest } = await plugged({ sdk }).connected();
    expect(latest()).toMatchObject({ locked: false, frontPackage: 'com.example.fernway' });
    android.settings.keyboard = true;
    expect((await link.phone.state()).facts).toEqual({
      activityName: 'com.example.fernway.MainActivity',
      orientation: 'PORTRAIT',
      widthPx: 1080,
      heightPx: 2400,
      densityDpi: 480,
      windowMode: 'FULLSCREEN',
      systemUiVisible: true,
      systemUiKind: 'ime',
    });
    android.settings.locked = true;
    await link.poll();
    expect(latest().locked).toBe(true);
  });

  it('gives no fingerprint of a lock screen, so that saving does not ask about it', async () => {
    const { android, commands } = await plugged().connected();
    expect(await commands.fingerprint()).toEqual(expect.any(String));
    android.settings.locked = true;
    expect(await commands.fingerprint()).toBeUndefined();
  });

  it('waits for the owner to allow a new key, and is not asked again', async () => {
    const { link, device, phases, reaches } = plugged({ asksForKey: true });
    void link.resume();
    await reaches('authorizing');
    device.daemon.allowKey();
    await reaches('connected');
    await link.release();
    expect(device.adbInterface.claimed).toBe(false);
    phases.length = 0;
    await link.resume();
    expect(phases).toEqual(['connecting', 'connected']);
  });

  it.each([
    [{ usbFault: 'busy' }, 'busy'],
    [{ usbFault: 'denied' }, 'denied'],
    [{ sdk: 25 }, 'too-old'],
    [{ sdk: 23 }, 'too-old'],
  ])('reports %o as %s', async (settings, phase) => {
    const { link, device, latest } = plugged(settings);
    await link.resume();
    expect(latest().phase).toBe(phase);
    await vi.waitFor(() => expect(device.opened).toBe(false));
  });

  it('gives up on a handshake that never answers', async () => {
    vi.useFakeTimers();
    const { link, latest } = plugged({ usbFault: 'silent' });
    void link.resume();
    await vi.advanceTimersByTimeAsync(11_000);
    expect(latest().phase).toBe('silent');
    expect(JSON.stringify([connectionStatus(latest()), latest()])).toMatch(
      /The phone does not answer.*The handshake took over 10 s/,
    );
  });

  it('opens a phone once when it is asked twice', async () => {
    const { link, device, latest } = plugged();
    const claim = vi.spyOn(device, 'claimInterface');
    await Promise.all([link.resume(), link.resume()]);
    expect([latest().phase, claim.mock.calls.length]).toEqual(['connected', 1]);
  });

  it('asks which of two phones, even when their serials are equal', async () => {
    const { link, bus, latest } = plugged();
    const second = bus.plug(simulatedPhone());
    await link.resume('SIMULATED');
    expect(latest().phase).toBe('choose');
    await link.choose(1);
    expect(latest().devices.map((device) => device.selected)).toEqual([false, true]);
    expect(second.adbInterface.claimed).toBe(true);
  });
});

describe('a connected phone', () => {
  it('fails a running command when unplugged, and comes back by itself', async () => {
    const { link, bus, device, android, reaches } = await plugged({
      screencapFault: 'hangs',
    }).connected();
    const picture = expect(link.phone.shell('screencap -p')).rejects.toThrow(DisconnectedError);
    await link.poll();
    bus.unplug(device);
    await picture;
    await reaches('unplugged');
    bus.plug(android);
    await reaches('connected');
  });

  it.each([3, 8, 13, 18, 23, 28])(
    'is released between packets and with no stream open, %i ms into busy traffic',
    async (ms) => {
      const { link, device } = await plugged({ pictureMs: 500 }).connected();
      const transferOut = device.transferOut.bind(device);
      // The time passes between a 24-byte header and its payload.
      device.transferOut = async (endpoint, bytes) => {
        if (bytes.length !== 24) await pause(3);
        return transferOut(endpoint, bytes);
      };
      const { phone } = link;
      const pictures = Promise.allSettled([1, 2, 3].map(() => phone.shell('screencap -p')));
      await pause(ms);
      await link.release();
      await pictures;
      expect([device.leftUnfinished, device.opened]).toEqual([false, false]);
    },
  );

  it('stays released when it is plugged in again', async () => {
    const { link, bus, device, android, latest } = await plugged().connected();
    await link.release();
    bus.unplug(device);
    await vi.waitFor(() => expect(latest().devices).toEqual([]));
    const again = bus.plug(android);
    await vi.waitFor(() => expect(latest().devices).toHaveLength(1));
    expect([latest().phase, again.opened]).toEqual(['released', false]);
  });

  it('waits longer for a command while all of them are slow', async () => {
    vi.useFakeTimers({ toNotFake: ['setImmediate', 'nextTick'] });
    const { link, android } = await run(plugged().connected());
    const command = (commandMs) => {
      android.settings.commandMs = commandMs;
      return run(link.phone.shell('wm size'));
    };
    await expect(command(15_000)).rejects.toThrow(TimeoutError);
    await command(3000);
    expect((await command(15_000)).exitCode).toBe(0);
    await expect(command(80_000)).rejects.toThrow('took over 70 s');
  });

  it('times a hung command out, and goes on working', async () => {
    const { link } = await plugged({ screencapFault: 'hangs' }).connected();
    await expect(link.phone.shell('screencap -p', 30)).rejects.toThrow(TimeoutError);
    expect((await link.phone.state()).packageName).toBe('com.example.fernway');
  });

  it.each([26, 36])('carries a picture larger than one packet on API %i', async (sdk) => {
    const { link } = await plugged({ sdk }, 2_500_000).connected();
    expect((await link.phone.picture()).png.length).toBeGreaterThan(2_500_000);
  });

  it('scales a tap from the picture to the display', async () => {
    const { link, android } = await plugged().connected();
    await link.phone.perform({ action: 'tap', at: { xInWindow: 426, yInWindow: 99 } }, 540);
    expect(android.desktop.activity).toBe('.SignInActivity');
  });

  it('names the setting when the phone refuses input', async () => {
    const { link } = await plugged({ inputFault: 'refused' }).connected();
    await expect(link.phone.perform({ action: 'back' }, 1080)).rejects.toThrow(/Security settings/);
  });

  it('lists and launches apps, and keeps a hostile name one word', async () => {
    const { link, android } = await plugged().connected();
    expect(await listApps(link.phone.shell)).toEqual(['com.example.clock', 'com.example.fernway']);
    await launchApp(link.phone.shell, 'com.example.clock');
    await expect(launchApp(link.phone.shell, "x'; input keyevent 4; '")).rejects.toThrow(
      /did not start/,
    );
    expect(android.desktop.front).toBe('com.example.clock');
  });
});

describe('the demo phone', () => {
  function demoRoute() {
    const bus = new SimulatedBus();
    bus.plug(simulatedPhone(async () => png(), { serial: 'DEMO' }));
    return usbRoute(bus.usb, generateAdbKey);
  }

  it('takes the place of a real phone, which is let go', async () => {
    const { link, device, latest } = await plugged().connected();
    await link.poll();
    await link.startDemo(demoRoute());
    expect(latest()).toMatchObject({
      phase: 'connected',
      simulated: true,
      devices: [{ serial: 'DEMO' }],
    });
    expect(device.adbInterface.claimed).toBe(false);
  });

  it('leaves the real phone listed and unconnected when it is released', async () => {
    const { link, android, latest } = plugged();
    await link.startDemo(demoRoute());
    await link.poll();
    await link.release();
    expect(latest()).toMatchObject({
      phase: 'idle',
      devices: [{ serial: android.settings.serial }],
    });
    expect(latest().simulated).toBeUndefined();
  });

  it('gives way to a real phone that is asked for', async () => {
    const { link, latest } = plugged();
    await link.startDemo(demoRoute());
    await link.poll();
    await link.connect();
    expect([latest().phase, latest().simulated]).toEqual(['connected', undefined]);
  });
});

it("reconnects without waiting for an answer to the phone's prompt", async () => {
  const { link, device, latest } = plugged({ asksForKey: true });
  await link.reconnect();
  expect(latest().phase).toBe('authorizing');
  // The key may not have reached the phone yet.
  await vi.waitFor(() => {
    device.daemon.allowKey();
    expect(latest().phase).toBe('connected');
  });
});
