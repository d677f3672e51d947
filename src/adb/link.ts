import type { Adb } from '@yume-chan/adb';
import type { Link, LinkPhase, RelayState } from '../core/connection/status';
import { messageOf } from '../core/errors';
import { pause } from './transport/deadline';
import { DisconnectedError, TimeoutError } from './transport/errors';
import { Phone } from './phone';
import { OpenError, type Device, type Route } from './route';
import { servicesOf, type Services } from './transport/services';
import { readText } from './transport/shell';

const ANDROID_8 = 26;
const WIND_DOWN_MS = 2000;
const RELAY_POLL_MS = 1500;
/** A look-up of the relay that takes longer goes on beside the try at USB. */
const RELAY_HEAD_START_MS = 3000;

/** Phases that a newly plugged phone does not end. */
const SETTLED: LinkPhase[] = ['connecting', 'authorizing', 'connected', 'released'];
/** Phases in which no phone has been tried. */
const UNTRIED: LinkPhase[] = ['idle', 'cancelled'];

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
  /** Keeps the serial of the phone to prefer when several are plugged in. */
  lastSerial?: { read(): Promise<string | undefined>; write(serial: string): Promise<void> };
  /** Starts the route through the adb relay, if the page's server has one by now. */
  findRelay?(onState: (state: RelayState) => void): Promise<Route | undefined>;
  /** The server can be restarted with the relay, so it is asked again while adb holds the phone. */
  awaitsRelay?: boolean;
}

function phaseOfFailure(error: unknown): LinkPhase {
  if (error instanceof OpenError) return error.phase;
  return error instanceof TimeoutError ? 'silent' : 'failed';
}

/** The connection to one of the phones that its routes list, as a state machine over `LinkPhase`. */
export class PhoneLink {
  readonly #routes: Route[] = [];
  readonly #options: LinkOptions;
  /** While this is set, it takes the place of all other routes. */
  #demo?: Route;
  #relay?: RelayState;
  #relayFound?: Promise<boolean>;
  #awaitingRelay = false;
  /** A relay that is found from then on may list phones that the first try did not see. */
  #triedWithoutRelay = false;
  readonly #prompts = new EventTarget();
  #devices: Device[] = [];
  #state: State = { phase: 'idle' };
  #attempt?: Attempt;
  /** The phone that was tried last, which the present phase is about. */
  #last?: Device;
  #opening = Promise.resolve();
  #closing: Promise<unknown> = Promise.resolve();

  constructor(options: LinkOptions) {
    this.#options = options;
  }

  add(route: Route): this {
    this.#routes.push(route);
    route.watch({
      plugged: () => void this.#onPlug(),
      unplugged: (id) => void this.#onUnplug(id),
    });
    return this;
  }

  get relay(): RelayState | undefined {
    return this.#relay;
  }

  get phone(): Phone {
    const phone = this.#attempt?.phone;
    if (!phone) throw new DisconnectedError();
    return phone;
  }

  /**
   * Leaves the demo, and connects to a real phone.
   * @param serial the phone that was just picked in the browser's chooser
   */
  async connect(serial?: string): Promise<void> {
    if (this.#demo) await this.release();
    await Promise.race([this.#findRelay(), pause(RELAY_HEAD_START_MS)]);
    this.#triedWithoutRelay = true;
    // The demo may have been started meanwhile.
    if (!this.#demo) await this.resume(serial);
  }

  /** Like `connect`, but it does not wait for someone to answer the phone's prompt. */
  reconnect(): Promise<void> {
    return new Promise((resolve, reject) => {
      this.#prompts.addEventListener('prompt', () => resolve(), { once: true });
      this.connect().then(resolve, reject);
    });
  }

  startDemo(route: Route): Promise<void> {
    this.#demo = route;
    this.#end('connecting');
    return this.resume();
  }

  /** The browser's chooser was closed with no phone picked. */
  chooserClosed(): void {
    if (!this.#attempt) this.#report({ phase: 'cancelled' });
  }

  /** Connects to a listed phone, if it is clear which one. */
  async resume(picked?: string): Promise<void> {
    const serial = picked ?? this.#last?.serial ?? (await this.#options.lastSerial?.read());
    await this.#listDevices();
    const named = this.#devices.filter((device) => device.serial === serial);
    // adb goes on listing an emulator or a Wi-Fi phone that has left.
    const awake = this.#devices.filter((device) => device.state !== 'offline');
    const [device, ...others] = [named, awake].find(({ length }) => length > 0) ?? this.#devices;
    if (device && others.length === 0) return this.#connect(device);
    this.#end(device ? 'choose' : UNTRIED.includes(this.#state.phase) ? 'idle' : 'unplugged');
  }

  /** By position in the listed devices, because serials are not always unique. */
  async choose(index: number): Promise<void> {
    const device = this.#devices[index];
    await (device ? this.#connect(device) : this.resume());
  }

  async release(): Promise<void> {
    if (this.#demo) {
      this.#demo = this.#last = undefined;
      this.#devices = [];
      this.#end('idle');
      await this.#listDevices();
      this.#report(this.#state);
    } else this.#end('released');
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
    if (!this.#demo) void this.#options.lastSerial?.write(device.serial);
    try {
      await this.#closing;
      const onPrompt = (): void => {
        // The demo phone answers its own prompt.
        if (this.#demo) return;
        report({ phase: 'authorizing' });
        this.#prompts.dispatchEvent(new Event('prompt'));
      };
      const adb = await device.open({ onPrompt, signal });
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
    // adb may have listed the phone while USB was being tried.
    const { serial, relayed } = attempt.device;
    if (!relayed && this.#devices.some((device) => device.relayed && device.serial === serial))
      await this.resume(serial);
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
    if (phase === 'busy' && this.#options.awaitsRelay && !this.#awaitingRelay)
      void this.#awaitRelay();
  }

  #findRelay(): Promise<boolean> {
    const onState = (relay: RelayState): void => {
      if (relay === this.#relay) return;
      this.#relay = relay;
      this.#report(this.#state);
    };
    return (this.#relayFound ??= Promise.resolve(this.#options.findRelay?.(onState)).then(
      (route) => {
        if (route) this.add(route);
        else this.#relayFound = undefined;
        if (route && this.#triedWithoutRelay) void this.#onPlug();
        return route !== undefined;
      },
    ));
  }

  /** The card for a busy phone tells the reviewer to restart the server with `--adb`. */
  async #awaitRelay(): Promise<void> {
    this.#awaitingRelay = true;
    for (let found = await this.#relayFound; !found && this.#state.phase === 'busy';) {
      await pause(RELAY_POLL_MS);
      found = await this.#findRelay();
    }
    this.#awaitingRelay = false;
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
    else if (SETTLED.includes(phase) || UNTRIED.includes(phase)) this.#report(this.#state);
    else this.#end(this.#devices.length > 0 ? phase : 'unplugged');
  }

  /** A phone that both routes list is held by adb, so only the relay can reach it. */
  async #listDevices(): Promise<void> {
    const demo = this.#demo;
    const routes = demo ? [demo] : this.#routes;
    const all = (await Promise.all(routes.map((route) => route.list()))).flat();
    if (demo !== this.#demo) return this.#listDevices();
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
    const route = this.#demo
      ? { simulated: true }
      : { relayed: this.#last?.relayed, relay: this.#relay };
    this.#options.onChange({ ...state, devices, ...route });
  }
}
