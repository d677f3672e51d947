import {
  AdbAuthType,
  AdbCommand,
  decodeBase64,
  getBigUint,
  powMod,
  type AdbPacketData,
} from '@yume-chan/adb';
import {
  BufferedReadableStream,
  ReadableStream,
  type ReadableStreamDefaultController,
} from '@yume-chan/stream-extra';
import { textBytes } from '../../core/text';
import { textOf } from '../transport/shell';
import type { SimulatedAndroid } from './android';
import { serviceOf, type Service } from './services';

const NOTHING = new Uint8Array();
const WINDOW_BYTES = 32 * 1024 * 1024;

interface Stream {
  remoteId: number;
  /** How much may be written before the host acknowledges. */
  credit: number;
  wake?: () => void;
  /** Takes what the host writes. */
  input?: ReadableStreamDefaultController<Uint8Array>;
  ended: AbortController;
}

/** An ADB public key holds its 2048-bit modulus from byte 8, little-endian. */
function signedWith(publicKey: string, signature: Uint8Array, token: Uint8Array): boolean {
  const modulus = getBigUint(decodeBase64(publicKey).slice(8, 264).reverse(), 0, 256);
  const opened = powMod(getBigUint(signature, 0, 256), 65537n, modulus);
  const tokenHex = [...token].map((byte) => byte.toString(16).padStart(2, '0')).join('');
  return opened.toString(16).endsWith(tokenHex);
}

function u32(value: number): Uint8Array {
  return new Uint8Array(Uint32Array.of(value).buffer);
}

/** The phone's end of one ADB connection: handshake, key authorisation, streams and flow control. */
export class SimulatedDaemon {
  readonly #token = crypto.getRandomValues(new Uint8Array(20));
  readonly #streams = new Map<number, Stream>();
  #nextId = 1;
  #delayedAck = false;
  #offeredKey?: string;

  constructor(
    readonly android: SimulatedAndroid,
    readonly transmit: (packet: AdbPacketData) => void,
    readonly serviceNamed = (name: string): Service | undefined => serviceOf(android, name),
  ) {}

  get openStreams(): number {
    return this.#streams.size;
  }

  get #maxPayload(): number {
    return this.android.settings.sdk < 28 ? 256 * 1024 : 1024 * 1024;
  }

  receive({ command, arg0, arg1, payload }: AdbPacketData): void {
    const { settings } = this.android;
    if (settings.usbFault === 'silent') return;
    const stream = this.#streams.get(arg1);

    if (command === AdbCommand.Connect) {
      this.#delayedAck = settings.sdk >= 34 && textOf(payload).includes('delayed_ack');
      this.#send(AdbCommand.Auth, AdbAuthType.Token, 0, this.#token);
    } else if (command === AdbCommand.Auth && arg0 === AdbAuthType.Signature) {
      if (settings.trustedKeys.some((key) => signedWith(key, payload, this.#token))) this.#greet();
      else this.#send(AdbCommand.Auth, AdbAuthType.Token, 0, this.#token);
    } else if (command === AdbCommand.Auth) {
      this.#offeredKey = textOf(payload).split(/[ \0]/)[0];
      if (!settings.asksForKey) this.allowKey();
    } else if (command === AdbCommand.Open) {
      void this.#serve(textOf(payload).replace(/\0+$/, ''), arg0, arg1);
    } else if (command === AdbCommand.Okay && stream) {
      const acknowledged = new DataView(payload.buffer, payload.byteOffset);
      stream.credit = this.#delayedAck ? stream.credit + acknowledged.getUint32(0, true) : 1;
      stream.wake?.();
    } else if (command === AdbCommand.Write && stream) {
      stream.input?.enqueue(payload);
      this.#send(AdbCommand.Okay, arg1, arg0, this.#delayedAck ? u32(payload.length) : NOTHING);
    } else if (command === AdbCommand.Close && stream) {
      this.#close(arg1, stream);
    }
  }

  /** The connection is gone, and its commands end with it. */
  hangUp(): void {
    for (const [id, stream] of this.#streams) this.#close(id, stream);
  }

  /** The owner taps "Always allow". */
  allowKey(): void {
    if (!this.#offeredKey) return;
    this.android.settings.trustedKeys.push(this.#offeredKey);
    this.#offeredKey = undefined;
    this.#greet();
  }

  #send(command: number, arg0: number, arg1: number, payload: Uint8Array = NOTHING): void {
    this.transmit({ command, arg0, arg1, payload });
  }

  #greet(): void {
    const { sdk } = this.android.settings;
    const features = [sdk >= 24 && 'shell_v2', 'cmd', sdk >= 34 && 'delayed_ack'].filter(Boolean);
    const banner = `device::ro.product.model=Demo phone;features=${features.join(',')}`;
    const version = sdk < 28 ? 0x01000000 : 0x01000001;
    this.#send(AdbCommand.Connect, version, this.#maxPayload, textBytes(banner));
  }

  async #serve(name: string, remoteId: number, window: number): Promise<void> {
    const service = this.serviceNamed(name);
    if (!service) return this.#send(AdbCommand.Close, 0, remoteId);

    const id = this.#nextId++;
    const credit = this.#delayedAck ? window : 1;
    const stream: Stream = { remoteId, credit, ended: new AbortController() };
    const input = new ReadableStream<Uint8Array>({
      start: (controller) => void (stream.input = controller),
    });
    this.#streams.set(id, stream);
    this.#send(AdbCommand.Okay, id, remoteId, this.#delayedAck ? u32(WINDOW_BYTES) : NOTHING);

    for await (const bytes of service(new BufferedReadableStream(input), stream.ended.signal)) {
      await this.#write(id, bytes);
    }
    this.#close(id, stream);
  }

  async #write(id: number, bytes: Uint8Array): Promise<void> {
    for (let start = 0; start < bytes.length; start += this.#maxPayload) {
      const stream = this.#streams.get(id);
      if (!stream) return;
      const chunk = bytes.subarray(start, start + this.#maxPayload);
      stream.credit -= chunk.length;
      this.#send(AdbCommand.Write, id, stream.remoteId, chunk);
      while (stream.credit <= 0 && this.#streams.has(id)) {
        await new Promise<void>((resolve) => (stream.wake = resolve));
      }
    }
  }

  #close(id: number, stream: Stream): void {
    if (!this.#streams.delete(id)) return;
    this.#send(AdbCommand.Close, id, stream.remoteId);
    stream.ended.abort();
    stream.input?.close();
    stream.wake?.();
  }
}
