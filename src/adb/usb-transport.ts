import {
  Adb,
  AdbDaemonTransport,
  AdbPublicKeyAuthenticator,
  AdbSignatureAuthenticator,
  type AdbAuthenticator,
  type AdbPrivateKey,
} from '@yume-chan/adb';
import type {
  AdbDaemonWebUsbConnection,
  AdbDaemonWebUsbDevice,
} from '@yume-chan/adb-daemon-webusb';
import { pause, unlessAborted, within } from './deadline';

// adb-daemon-webusb 2.3 reads the global `closed` after a failed transfer. Only a window has one,
// so anywhere else an unplug would surface as a ReferenceError.
(globalThis as { closed?: boolean }).closed ??= false;

/** The library leaves unhandled the writes that an unplug or a release cuts off. The link knows. */
export function isLostTransfer(reason: unknown): boolean {
  if (reason instanceof DOMException) return /transfer|device/i.test(reason.message);
  return reason instanceof TypeError && /writable stream/i.test(reason.message);
}

const HANDSHAKE_TIMEOUT_MS = 10_000;

export interface Handshake {
  loadKey(): Promise<Uint8Array>;
  /** The phone does not know our key, and now asks its owner. */
  onPrompt(): void;
  signal: AbortSignal;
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
      if (attempt === 3) throw error;
      await pause(200);
      signal.throwIfAborted();
    }
  }
}

export async function openAdb(device: AdbDaemonWebUsbDevice, handshake: Handshake): Promise<Adb> {
  const { loadKey, onPrompt, signal } = handshake;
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
  return new Adb(await transport);
}

/** Frees the interface for adb, even if the phone no longer answers. */
export async function closeAdb(device: AdbDaemonWebUsbDevice, adb?: Adb): Promise<void> {
  if (adb) await within(1000, 'Closing', adb.close()).catch(() => {});
  await within(1000, 'Closing', device.raw.close()).catch(() => {});
}
