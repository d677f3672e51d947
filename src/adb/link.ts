import type { Adb } from '@yume-chan/adb';
import type { Link, LinkPhase } from '../core/connection/status';
import { messageOf } from '../core/errors';
import { pause } from './deadline';
import { DisconnectedError, TimeoutError } from './errors';
import { Phone } from './phone';
import { OpenError, type Device, type Route } from './route';
import { servicesOf, type Services } from './services';
import { readText } from './shell';

const ANDROID_8 = 26;
const WIND_DOWN_MS = 2000;

/** Phases that a newly plugged phone does not end. */
const SETTLED: LinkPhase[] = ['connecting', 'authorizing', 'connected', 'released'];

/** One try at one phone, from opening it until it is lost or released. */
interface Attempt {
  device: Device;
  ended: AbortController;
  adb?: Adb;
  services?: Services;
  phone?: Phone;
}

type State = Omit<Link, 'devices'>;

export interface LinkOptions {
  onChange(link: Link): void;
  /** Preferred when several known phones are plugged in. */
  lastSerial?: string;
}

function phaseOfFailure(error: unknown): LinkPhase {
  if (error instanceof OpenError) return error.phase;
  return error instanceof TimeoutError ? 'silent' : 'failed';
}

/** The connection to one of the phones that its routes list, as a state machine over `LinkPhase`. */
export class PhoneLink {
  readonly #routes: Route[] = [];
  readonly #options: LinkOptions;
  #devices: Device[] = [];
  #state: State = { phase: 'idle' };
  #attempt?: Attempt;
  /** The phone that was tried last, which the present phase is about. */
  #last?: Device;
  #opening = Promise.resolve();
  #closing: Promise<unknown> = Promise.resolve();

  constructor(options: LinkOptions) {
    this.#options = { ...options };
  }

  add(route: Route): this {
    this.#routes.push(route);
    route.watch({
      plugged: () => void this.#onPlug(),
      unplugged: (id) => void this.#onUnplug(id),
    });
    return this;
  }

  get phone(): Phone {
    const phone = this.#attempt?.phone;
    if (!phone) throw new DisconnectedError();
    return phone;
  }

  /** Connects to a listed phone, if it is clear which one. */
  async resume(serial = this.#options.lastSerial): Promise<void> {
    await this.#listDevices();
    const named = this.#devices.filter((device) => device.serial === serial);
    // adb goes on listing an emulator or a Wi-Fi phone that has left.
    const awake = this.#devices.filter((device) => device.state !== 'offline');
    const [device, ...others] = [named, awake].find(({ length }) => length > 0) ?? this.#devices;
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

  #connect(device: Device): Promise<void> {
    // A second handshake would take packets that are meant for the one under way.
    const underWay = this.#state.phase === 'connecting' && this.#attempt?.device.id === device.id;
    return underWay ? this.#opening : (this.#opening = this.#open(device));
  }

  async #open(device: Device): Promise<void> {
    this.#last = device;
    this.#end('connecting');
    const attempt: Attempt = { device, ended: new AbortController() };
    const { signal } = attempt.ended;
    const report = (state: State): void => {
      if (!signal.aborted) this.#report(state);
    };
    this.#attempt = attempt;
    this.#options.lastSerial = device.serial;
    try {
      await this.#closing;
      const adb = await device.open({ onPrompt: () => report({ phase: 'authorizing' }), signal });
      attempt.adb = adb;
      adb.disconnected.then(
        () => this.#fail(attempt, new DisconnectedError()),
        (error: unknown) => this.#fail(attempt, error),
      );

      const services = (attempt.services = servicesOf(adb, signal));
      const tooOld =
        !adb.subprocess.shellProtocol ||
        parseInt(await readText(services.shell, 'getprop ro.build.version.sdk')) < ANDROID_8;
      signal.throwIfAborted();
      if (tooOld) return this.#end('too-old');

      attempt.phone = new Phone(services, (front) => report({ phase: 'connected', ...front }));
      await attempt.phone.state();
    } catch (error) {
      // An attempt given up while it was opening the phone must not keep hold of it.
      if (signal.aborted && this.#attempt?.device.id !== device.id) await device.close();
      await this.#fail(attempt, error);
    }
  }

  /** A transfer error comes with the cable in or out, and on Windows before the unplug event. */
  async #fail(attempt: Attempt, error: unknown): Promise<void> {
    await this.#listDevices();
    if (this.#attempt !== attempt) return;
    const plugged = this.#devices.some(({ id }) => id === attempt.device.id);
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
      // Output that a command writes after we have left can stall the next handshake.
      const { device, adb, services } = attempt;
      const lost = phase === 'unplugged' || phase === 'failed' || !services;
      const quiet = lost ? undefined : Promise.race([services.woundDown(), pause(WIND_DOWN_MS)]);
      this.#closing = Promise.all([this.#closing, quiet]).then(() => device.close(adb));
    }
    this.#report({ phase, rawError });
  }

  async #onPlug(): Promise<void> {
    await this.#listDevices();
    if (SETTLED.includes(this.#state.phase)) this.#report(this.#state);
    else await this.resume();
  }

  async #onUnplug(id: unknown): Promise<void> {
    if (this.#attempt?.device.id === id) this.#end('unplugged');
    await this.#listDevices();
    const { phase } = this.#state;
    if (phase === 'choose') await this.resume();
    else if (SETTLED.includes(phase) || phase === 'idle') this.#report(this.#state);
    else this.#end(this.#devices.length > 0 ? phase : 'unplugged');
  }

  /** A phone that both routes list is held by adb, so only the relay can reach it. */
  async #listDevices(): Promise<void> {
    const all = (await Promise.all(this.#routes.map((route) => route.list()))).flat();
    const held = new Set(all.filter(({ relayed }) => relayed).map(({ serial }) => serial));
    const ours = this.#attempt?.adb && this.#attempt.device.id;
    this.#devices = all.filter(
      ({ id, serial, relayed }) => relayed || id === ours || !held.has(serial),
    );
  }

  #report(state: State): void {
    this.#state = state;
    const { device: current, adb } = this.#attempt ?? {};
    const ownState = adb ? 'device' : state.phase === 'authorizing' ? 'unauthorized' : 'connecting';
    const devices = this.#devices.map(({ id, serial, name, relayed, state = 'offline' }) => {
      const selected = id === current?.id;
      const label = (selected && !relayed && adb?.banner.model) || name || serial;
      return { serial, label, selected, relayed, state: selected ? ownState : state };
    });
    this.#options.onChange({ ...state, devices, relayed: this.#last?.relayed });
  }
}
