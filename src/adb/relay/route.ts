import {
  Adb,
  AdbBanner,
  AdbServerClient,
  AdbServerTransport,
  type AdbSocket,
} from '@yume-chan/adb';
import type { RelayState } from '../../core/connection/status';
import { pause, unlessAborted, within } from '../transport/deadline';
import { HANDSHAKE_TIMEOUT_MS, OpenError, type Device, type Handshake, type Route } from '../route';
import { parseDeviceList, type Listed } from './device-list';
import { openRelaySocket } from './socket';

type Listener = Parameters<Route['watch']>[0];

export interface RelayOptions {
  /** Asked before each new try, because a restarted server has a new secret. Nothing if it is gone. */
  locate(): Promise<string | undefined>;
  onState(state: RelayState): void;
}

const RETRY_MS = 1500;
const FIRST_LIST_MS = 3000;

/** The library's own transport remembers every socket that it ever opened. */
class RelayTransport extends AdbServerTransport {
  readonly #open = new Set<AdbSocket>();

  constructor(
    readonly client: AdbServerClient,
    { serial, transportId }: Listed,
    banner: AdbBanner,
    disconnected: Promise<void>,
  ) {
    super(client, serial, banner, transportId, disconnected);
  }

  override async connect(service: string): Promise<AdbSocket> {
    const { transportId } = this;
    const socket = await this.client.createDeviceConnection({ transportId }, service);
    this.#open.add(socket);
    void socket.closed.then(() => this.#open.delete(socket));
    return socket;
  }

  override async close(): Promise<void> {
    for (const socket of this.#open) await socket.close();
    await super.close();
  }
}

/** The phones and emulators that the local adb server has. */
export class RelayRoute implements Route {
  readonly #options: RelayOptions;
  readonly #client: AdbServerClient;
  readonly #changes = new EventTarget();
  #listener?: Listener;
  #listed: Listed[] = [];
  #url = '';
  /** A restarted adb server numbers its phones from 1 again. */
  #generation = 0;

  constructor(options: RelayOptions) {
    this.#options = options;
    const unused = (): never => {
      throw new Error('The relay carries no reverse tunnels.');
    };
    this.#client = new AdbServerClient({
      connect: () => openRelaySocket(this.#url),
      addReverseTunnel: unused,
      removeReverseTunnel: unused,
      clearReverseTunnels: unused,
    });
  }

  /** Follows adb's list from now on. Resolves when it is first known, or known to be missing. */
  start(): Promise<void> {
    const first = new Promise<void>((resolve) =>
      this.#changes.addEventListener('change', () => resolve(), { once: true }),
    );
    void (async () => {
      for (;;) {
        await this.#track();
        await pause(RETRY_MS);
      }
    })();
    return Promise.race([first, pause(FIRST_LIST_MS)]);
  }

  watch(listener: Listener): void {
    this.#listener = listener;
  }

  async list(): Promise<Device[]> {
    return this.#listed.map((listed) => {
      const id = this.#idOf(listed);
      return {
        id,
        serial: listed.serial,
        // adb prints the spaces of a model's name as underscores.
        name: listed.model?.replaceAll('_', ' '),
        relayed: true,
        state: listed.state,
        open: (handshake) => this.#open(id, listed, handshake),
        close: async (adb) => adb?.close(),
      };
    });
  }

  #idOf({ transportId }: Listed): string {
    return `${this.#generation}:${transportId}`;
  }

  async #track(): Promise<void> {
    const url = await this.#options.locate();
    try {
      if (!url) return;
      this.#url = url;
      const stream = await this.#client.createConnection('host:track-devices-l');
      try {
        for (;;) {
          const text = await stream.readString();
          this.#take(parseDeviceList(text), 'on');
        }
      } finally {
        await stream.dispose();
      }
    } catch {
      // However the list ended, the state says so, and the next try follows.
    } finally {
      this.#take([], url ? 'no-adb' : 'gone');
      this.#generation++;
    }
  }

  #take(listed: Listed[], state: RelayState): void {
    const before = this.#listed;
    this.#listed = listed;
    this.#options.onState(state);
    const twinIn = (list: Listed[], device: Listed): Listed | undefined =>
      list.find(({ transportId }) => transportId === device.transportId);
    for (const device of before) {
      const now = twinIn(listed, device);
      // A Wi-Fi phone that leaves stays listed, as offline.
      if (!now || (device.state === 'device' && now.state !== 'device')) {
        this.#listener?.unplugged(this.#idOf(device));
      }
    }
    const arrived = (device: Listed): boolean =>
      device.state !== 'offline' && twinIn(before, device)?.state !== device.state;
    if (listed.some(arrived)) this.#listener?.plugged();
    this.#changes.dispatchEvent(new Event('change'));
  }

  /** Resolves once adb gives the phone a state that passes. */
  #until(id: string, passes: (state?: string) => boolean, signal: AbortSignal): Promise<void> {
    return new Promise((resolve) => {
      const check = (): void => {
        if (passes(this.#listed.find((listed) => this.#idOf(listed) === id)?.state)) resolve();
      };
      this.#changes.addEventListener('change', check, { signal });
      check();
    });
  }

  async #open(id: string, listed: Listed, { onPrompt, signal }: Handshake): Promise<Adb> {
    if (listed.state === 'no permissions')
      throw new OpenError('denied', 'adb has no permission to open it.');
    const inTime = <T>(work: Promise<T>): Promise<T> =>
      within(HANDSHAKE_TIMEOUT_MS, 'The handshake', unlessAborted(work, signal));
    let asks = false;
    await inTime(
      this.#until(id, (state) => (asks = state === 'unauthorized') || state === 'device', signal),
    );
    if (asks) onPrompt();
    await unlessAborted(
      this.#until(id, (state) => state === 'device', signal),
      signal,
    );

    const { transportId, state, product, model, device } = listed;
    const { features } = await inTime(this.#client.getDeviceFeatures({ transportId }));
    const banner = new AdbBanner(state, product, model, device, features);
    const left = this.#until(id, (state) => state !== 'device', signal);
    return new Adb(new RelayTransport(this.#client, listed, banner, left));
  }
}
