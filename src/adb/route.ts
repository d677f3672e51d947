import type { Adb } from '@yume-chan/adb';
import type { LinkPhase } from '../core/connection/status';

export const HANDSHAKE_TIMEOUT_MS = 10_000;

export interface Handshake {
  /** The phone does not know this computer's key, and now asks its owner. */
  onPrompt(): void;
  signal: AbortSignal;
}

/** A phone as a route lists it. */
export interface Device {
  /** The same for as long as the phone stays plugged in. Serials are not always unique. */
  id: unknown;
  serial: string;
  name?: string;
  /** Reached through the adb server, which leaves it free for other tools. */
  relayed: boolean;
  /** As adb words it. USB tells nothing about a phone that is not open. */
  state?: string;
  open(handshake: Handshake): Promise<Adb>;
  /** Lets go of the phone, even if it no longer answers. */
  close(adb?: Adb): Promise<void>;
}

/** A way to reach phones: WebUSB, or the relay to an adb server. */
export interface Route {
  list(): Promise<Device[]>;
  watch(listener: { plugged(): void; unplugged(id: unknown): void }): void;
}

/** A phone that cannot be opened, for a reason that has a card of its own. */
export class OpenError extends Error {
  constructor(
    readonly phase: LinkPhase,
    message: string,
  ) {
    super(message);
  }
}
