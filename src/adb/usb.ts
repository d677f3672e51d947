import {
  Adb,
  AdbDaemonTransport,
  AdbPublicKeyAuthenticator,
  AdbSignatureAuthenticator,
  type AdbAuthenticator,
  type AdbPrivateKey,
} from '@yume-chan/adb';
import {
  AdbDaemonWebUsbDevice,
  AdbDaemonWebUsbDeviceManager,
  type AdbDaemonWebUsbConnection,
} from '@yume-chan/adb-daemon-webusb';
import { messageOf } from '../core/errors';
import { pause, unlessAborted, within } from './transport/deadline';
import { HANDSHAKE_TIMEOUT_MS, OpenError, type Handshake, type Route } from './route';

// adb-daemon-webusb 2.3 reads the global `closed` after a failed transfer. Only a window has one,
// so anywhere else an unplug would surface as a ReferenceError.
(globalThis as { closed?: boolean }).closed ??= false;

/** The library leaves unhandled the writes that an unplug or a release cuts off. The link knows. */
export function isLostTransfer(reason: unknown): boolean {
  if (reason instanceof DOMException) return /transfer|device/i.test(reason.message);
  return reason instanceof TypeError && /writable stream/i.test(reason.message);
}

const QUIET_MS = 100;
const HANG_UP_MS = 3000;

const connections = new WeakMap<Adb, AdbDaemonWebUsbConnection>();

type KeyLoader = () => Promise<Uint8Array>;

function explained(error: unknown): unknown {
  if (error instanceof AdbDaemonWebUsbDevice.DeviceBusyError) {
    return new OpenError('busy', messageOf(error.cause ?? error));
  }
  const refused = error instanceof Error && /^(Security|NotSupported)Error$/.test(error.name);
  return refused ? new OpenError('denied', error.message) : error;
}

/** A phone just plugged in may refuse to open, and a page just reloaded may still hold it. */
async function claim(
  device: AdbDaemonWebUsbDevice,
  signal: AbortSignal,
): Promise<AdbDaemonWebUsbConnection> {
  for (let attempt = 1; ; attempt++) {
    try {
      return await within(HANDSHAKE_TIMEOUT_MS, 'Opening the phone', device.connect());
    } catch (error) {
      if (attempt === 3) throw explained(error);
      await pause(200);
      signal.throwIfAborted();
    }
  }
}

async function openAdb(
  device: AdbDaemonWebUsbDevice,
  loadKey: KeyLoader,
  { onPrompt, signal }: Handshake,
): Promise<Adb> {
  const connection = await claim(device, signal);
  signal.throwIfAborted();
  const key = async (): Promise<AdbPrivateKey> => ({
    buffer: await loadKey(),
    name: 'fixthis-web',
  });
  let prompted = (): void => {};
  const prompt = new Promise<void>((resolve) => (prompted = resolve));
  const offerPublicKey: AdbAuthenticator = async function* (store, nextRequest) {
    for await (const packet of AdbPublicKeyAuthenticator(store, nextRequest)) {
      prompted();
      onPrompt();
      yield packet;
    }
  };

  const transport = unlessAborted(
    AdbDaemonTransport.authenticate({
      serial: device.serial,
      connection,
      preserveConnection: true,
      credentialStore: {
        generateKey: key,
        async *iterateKeys() {
          yield key();
        },
      },
      authenticators: [AdbSignatureAuthenticator, offerPublicKey],
    }),
    signal,
  );
  // The phone must answer in time. Its owner may take as long as they like, and a refusal is silent.
  await within(HANDSHAKE_TIMEOUT_MS, 'The handshake', Promise.race([transport, prompt]));
  const adb = new Adb(await transport);
  connections.set(adb, connection);
  return adb;
}

/**
 * Stops between packets. The library would close the device in the middle of one, and adbd then
 * takes the next handshake for the rest of it.
 */
async function hangUp(adb: Adb): Promise<void> {
  const connection = connections.get(adb);
  await adb.close();
  await adb.disconnected;
  if (!connection) return;
  // What the phone has already sent would greet its next owner.
  const reader = connection.readable.getReader();
  while (await Promise.race([reader.read().then(({ done }) => !done), pause(QUIET_MS)]));
  await connection.writable.close();
}

/** Frees the interface for adb, even if the phone no longer answers. */
async function closeAdb(device: AdbDaemonWebUsbDevice, adb?: Adb): Promise<void> {
  if (adb) await within(HANG_UP_MS, 'Closing', hangUp(adb)).catch(() => {});
  await within(1000, 'Closing', device.raw.close()).catch(() => {});
}

/**
 * The phones that the browser allows this page to use.
 * @param headStartMs how long a newly plugged phone is left for another program to take
 */
export function usbRoute(usb: USB, loadKey: KeyLoader, headStartMs = (): number => 0): Route {
  const manager = new AdbDaemonWebUsbDeviceManager(usb);
  return {
    async list() {
      // A policy can forbid USB to a page, which then still opens captures.
      const devices = await manager.getDevices().catch(() => []);
      return devices.map((device) => ({
        id: device.raw,
        serial: device.serial,
        name: device.name,
        relayed: false,
        open: (handshake) => openAdb(device, loadKey, handshake),
        close: (adb) => closeAdb(device, adb),
      }));
    },
    watch({ plugged, unplugged }) {
      // Opening a phone straight after its event can fail.
      usb.addEventListener('connect', () => void pause(100 + headStartMs()).then(plugged));
      usb.addEventListener('disconnect', ({ device }) => unplugged(device));
    },
  };
}
