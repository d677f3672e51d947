import type { Adb } from '@yume-chan/adb';
import { AdbDaemonWebUsbDevice, AdbDaemonWebUsbDeviceManager } from '@yume-chan/adb-daemon-webusb';
import type { Link, LinkPhase } from '../core/connection/status';
import { messageOf } from '../core/errors';
import { pause } from './deadline';
import { DisconnectedError, TimeoutError } from './errors';
import { Phone } from './phone';
import { adbShell, readText } from './shell';
import { closeAdb, openAdb } from './usb-transport';

const ANDROID_8 = 26;

/** Phases that a newly plugged phone does not end. */
const SETTLED: LinkPhase[] = ['connecting', 'authorizing', 'connected', 'released'];

/** One try at one phone, from opening it until it is lost or released. */
interface Attempt {
  device: AdbDaemonWebUsbDevice;
  ended: AbortController;
  adb?: Adb;
  phone?: Phone;
}

export interface LinkOptions {
  loadKey(): Promise<Uint8Array>;
  onChange(link: Link): void;
  /** Preferred when several known phones are plugged in. */
  lastSerial?: string;
}

function phaseOfFailure(error: unknown): LinkPhase {
  if (error instanceof AdbDaemonWebUsbDevice.DeviceBusyError) return 'busy';
  if (error instanceof TimeoutError) return 'silent';
  const refused = error instanceof Error && /^(Security|NotSupported)Error$/.test(error.name);
  return refused ? 'denied' : 'failed';
}

/** The connection to one phone on a USB bus, as a state machine over `LinkPhase`. */
export class UsbLink {
  readonly #manager: AdbDaemonWebUsbDeviceManager;
  readonly #options: LinkOptions;
  #devices: AdbDaemonWebUsbDevice[] = [];
  #state: Omit<Link, 'devices'> = { phase: 'idle' };
  #attempt?: Attempt;
  #closing: Promise<unknown> = Promise.resolve();

  constructor(usb: USB, options: LinkOptions) {
    this.#manager = new AdbDaemonWebUsbDeviceManager(usb);
    this.#options = { ...options };
    usb.addEventListener('connect', () => void this.#onPlug());
    usb.addEventListener('disconnect', ({ device }) => void this.#onUnplug(device));
  }

  get phone(): Phone {
    const phone = this.#attempt?.phone;
    if (!phone) throw new DisconnectedError();
    return phone;
  }

  /** Connects to the phone that the browser already allows, if it is clear which one that is. */
  async resume(serial = this.#options.lastSerial): Promise<void> {
    await this.#listDevices();
    const named = this.#devices.filter((device) => device.serial === serial);
    const [device, ...others] = named.length > 0 ? named : this.#devices;
    if (device && others.length === 0) return this.#connect(device);
    this.#end(device ? 'choose' : this.#state.phase === 'idle' ? 'idle' : 'unplugged');
  }

  /** By position in the listed devices, because serials are not always unique. */
  async choose(index: number): Promise<void> {
    const device = this.#devices[index];
    await (device ? this.#connect(device) : this.resume());
  }

  async release(): Promise<void> {
    this.#end('released');
    await this.#closing;
  }

  /** Reads what is in front. A phone that stays plugged in and stops answering is given up. */
  async poll(): Promise<void> {
    const attempt = this.#attempt;
    try {
      await attempt?.phone?.state();
    } catch (error) {
      if (attempt && error instanceof TimeoutError) await this.#fail(attempt, error);
    }
  }

  async #connect(device: AdbDaemonWebUsbDevice): Promise<void> {
    this.#end('connecting');
    const attempt: Attempt = { device, ended: new AbortController() };
    const { signal } = attempt.ended;
    const report = (state: Omit<Link, 'devices'>): void => {
      if (!signal.aborted) this.#report(state);
    };
    this.#attempt = attempt;
    this.#options.lastSerial = device.serial;
    try {
      await this.#closing;
      const adb = await openAdb(device, {
        loadKey: this.#options.loadKey,
        onPrompt: () => report({ phase: 'authorizing' }),
        signal,
      });
      attempt.adb = adb;
      adb.disconnected.then(
        () => this.#fail(attempt, new DisconnectedError()),
        (error: unknown) => this.#fail(attempt, error),
      );

      const shell = adbShell(adb, signal);
      const tooOld =
        !adb.subprocess.shellProtocol ||
        parseInt(await readText(shell, 'getprop ro.build.version.sdk')) < ANDROID_8;
      signal.throwIfAborted();
      if (tooOld) return this.#end('too-old');

      attempt.phone = new Phone(shell, ({ locked, packageName }) =>
        report({ phase: 'connected', locked, frontPackage: packageName }),
      );
      await attempt.phone.state();
    } catch (error) {
      // An attempt given up while it was opening the phone must not keep hold of it.
      if (signal.aborted && this.#attempt?.device.raw !== device.raw) await closeAdb(device);
      await this.#fail(attempt, error);
    }
  }

  /** A transfer error comes with the cable in or out, and on Windows before the unplug event. */
  async #fail(attempt: Attempt, error: unknown): Promise<void> {
    await this.#listDevices();
    if (this.#attempt !== attempt) return;
    const plugged = this.#devices.some(({ raw }) => raw === attempt.device.raw);
    this.#end(
      plugged ? phaseOfFailure(error) : 'unplugged',
      plugged ? messageOf(error) : undefined,
    );
  }

  #end(phase: LinkPhase, rawError?: string): void {
    const attempt = this.#attempt;
    this.#attempt = undefined;
    if (attempt) {
      attempt.ended.abort(new DisconnectedError());
      this.#closing = this.#closing.then(() => closeAdb(attempt.device, attempt.adb));
    }
    this.#report({ phase, rawError });
  }

  async #onPlug(): Promise<void> {
    // Opening a phone straight after its event can fail.
    await pause(100);
    await this.#listDevices();
    if (SETTLED.includes(this.#state.phase)) this.#report(this.#state);
    else await this.resume();
  }

  async #onUnplug(device: USBDevice): Promise<void> {
    if (this.#attempt?.device.raw === device) this.#end('unplugged');
    await this.#listDevices();
    const { phase } = this.#state;
    if (phase === 'choose') await this.resume();
    else if (SETTLED.includes(phase) || phase === 'idle') this.#report(this.#state);
    else this.#end(this.#devices.length > 0 ? phase : 'unplugged');
  }

  async #listDevices(): Promise<void> {
    // A policy can forbid USB to a page, which then still opens captures.
    this.#devices = await this.#manager.getDevices().catch(() => []);
  }

  #report(state: Omit<Link, 'devices'>): void {
    this.#state = state;
    const { device: current, adb } = this.#attempt ?? {};
    const ownState = adb ? 'device' : state.phase === 'authorizing' ? 'unauthorized' : 'connecting';
    const devices = this.#devices.map(({ raw, serial, name }) => {
      const selected = raw === current?.raw;
      const label = (selected && adb?.banner.model) || name || serial;
      return { serial, label, selected, state: selected ? ownState : 'offline' };
    });
    this.#options.onChange({ ...state, devices });
  }
}
