import type { EncodedFrame } from './frame-splitter';

/** Frames older than this are skipped as soon as a key frame makes that possible. */
const LATE_MS = 200;
/** Beyond this it is quicker to record anew than to wait for a key frame, which is ten seconds apart. */
const HOPELESS_MS = 1000;

/** The frames that wait for the decoder. Each needs the one before it, back to a key frame. */
export class Backlog {
  #waiting: { frame: EncodedFrame; arrived: number }[] = [];

  /** Returns false once the decoder is too far behind to catch up. */
  add(frame: EncodedFrame, now: number): boolean {
    const behind = now - (this.#waiting[0]?.arrived ?? now);
    const skips = frame.key && behind > LATE_MS;
    // A key frame may rely on the parameter sets of an earlier one.
    if (skips)
      this.#waiting = frame.codec ? [] : this.#waiting.filter(({ frame }) => frame.codec).slice(-1);
    this.#waiting.push({ frame, arrived: now });
    return skips || behind <= HOPELESS_MS;
  }

  take(): EncodedFrame | undefined {
    return this.#waiting.shift()?.frame;
  }
}
