import { AdbPacketHeader, calculateChecksum, type AdbPacketData } from '@yume-chan/adb';
import { SimulatedAndroid, type Painter } from './android';
import { SimulatedDaemon } from './daemon';
import { defaultSettings, type Settings } from './settings';

const ALTERNATE = {
  alternateSetting: 0,
  interfaceClass: 0xff,
  interfaceSubclass: 0x42,
  interfaceProtocol: 1,
  endpoints: ['in', 'out'].map((direction) => ({ direction, endpointNumber: 1, packetSize: 512 })),
};

/** A stand-in `USBDevice` with a simulated phone behind its ADB interface. */
export class SimulatedDevice {
  readonly vendorId = 0x18d1;
  readonly productId = 0x4ee7;
  readonly productName = 'Demo phone';
  readonly adbInterface = {
    interfaceNumber: 0,
    claimed: false,
    alternate: ALTERNATE,
    alternates: [ALTERNATE],
  };
  readonly configuration = { configurationValue: 1, interfaces: [this.adbInterface] };
  readonly configurations = [this.configuration];
  opened = false;
  /** The host closed it inside a packet or with a stream open, after which a real adbd may hang. */
  leftUnfinished = false;
  daemon?: SimulatedDaemon;

  #unplugged = false;
  #header?: Omit<AdbPacketData, 'payload'>;
  #toHost: Uint8Array[] = [];
  #wake?: () => void;

  constructor(readonly android: SimulatedAndroid) {}

  get serialNumber(): string {
    return this.android.settings.serial;
  }

  async open(): Promise<void> {
    if (this.#unplugged) throw new DOMException('The device was disconnected.', 'NotFoundError');
    if (this.android.settings.usbFault === 'denied') {
      throw new DOMException('Access denied.', 'SecurityError');
    }
    this.opened = true;
  }

  async claimInterface(): Promise<void> {
    if (this.android.settings.usbFault === 'busy') {
      throw new DOMException('Unable to claim interface.', 'NetworkError');
    }
    const toHost: Uint8Array[] = [];
    this.#toHost = toHost;
    this.adbInterface.claimed = true;
    this.daemon = new SimulatedDaemon(this.android, (packet) => {
      const { command, payload } = packet;
      const header = AdbPacketHeader.serialize({
        ...packet,
        payloadLength: payload.length,
        checksum: this.android.settings.sdk < 28 ? calculateChecksum(payload) : 0,
        magic: command ^ 0xffffffff,
      });
      toHost.push(header, ...(payload.length > 0 ? [payload] : []));
      this.#wake?.();
    });
  }

  async close(): Promise<void> {
    this.opened = this.adbInterface.claimed = false;
    this.leftUnfinished ||= this.#header !== undefined || Boolean(this.daemon?.openStreams);
    this.daemon?.hangUp();
    this.daemon = this.#header = undefined;
    this.#wake?.();
  }

  async transferIn(): Promise<USBInTransferResult> {
    const daemon = this.#connected();
    for (;;) {
      const bytes = this.#toHost.shift();
      if (bytes) return { status: 'ok', data: new DataView(bytes.slice().buffer) };
      await new Promise<void>((resolve) => (this.#wake = resolve));
      if (this.#connected() !== daemon) throw new DOMException('Cancelled.', 'AbortError');
    }
  }

  /** A header and its payload arrive as separate transfers, perhaps with an empty one after. */
  async transferOut(_endpoint: number, data: Uint8Array): Promise<USBOutTransferResult> {
    const daemon = this.#connected();
    const bytes = data.slice();
    // As on a real bus, the transfer completes before the phone can answer it.
    const deliver = (packet: AdbPacketData): void => void setTimeout(() => daemon.receive(packet));
    if (this.#header) {
      const header = this.#header;
      this.#header = undefined;
      deliver({ ...header, payload: bytes });
    } else if (bytes.length > 0) {
      const [command = 0, arg0 = 0, arg1 = 0, length] = new Uint32Array(bytes.buffer);
      if (length) this.#header = { command, arg0, arg1 };
      else deliver({ command, arg0, arg1, payload: new Uint8Array() });
    }
    return { status: 'ok', bytesWritten: bytes.length };
  }

  pullCable(): void {
    this.#unplugged = true;
    void this.close();
  }

  #connected(): SimulatedDaemon {
    if (this.#unplugged) throw new DOMException('A transfer error has occurred.', 'NetworkError');
    if (!this.daemon) throw new DOMException('The transfer was cancelled.', 'AbortError');
    return this.daemon;
  }
}

/** A stand-in for `navigator.usb`. As in a browser, every plug makes a new device object. */
export class SimulatedBus extends EventTarget {
  devices: SimulatedDevice[] = [];

  /** The library uses no more of the interface than this class has. */
  get usb(): USB {
    return this as unknown as USB;
  }

  async getDevices(): Promise<SimulatedDevice[]> {
    return this.devices;
  }

  plug(android: SimulatedAndroid): SimulatedDevice {
    const device = new SimulatedDevice(android);
    this.devices = [...this.devices, device];
    this.dispatchEvent(Object.assign(new Event('connect'), { device }));
    return device;
  }

  unplug(device: SimulatedDevice): void {
    this.devices = this.devices.filter((other) => other !== device);
    device.pullCable();
    this.dispatchEvent(Object.assign(new Event('disconnect'), { device }));
  }
}

export function simulatedPhone(paint: Painter, settings: Partial<Settings> = {}): SimulatedAndroid {
  return new SimulatedAndroid({ ...defaultSettings(), ...settings }, paint);
}
