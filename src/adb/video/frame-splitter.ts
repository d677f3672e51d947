import { CommandError } from '../transport/errors';

/** One whole picture of an H.264 stream, with the parameter sets that came before it. */
export interface EncodedFrame {
  bytes: Uint8Array;
  key: boolean;
  /** For `VideoDecoder`, if the frame brings a sequence parameter set. */
  codec?: string;
}

/** A frame that was taken as finished went on. Nothing decodes until the next key frame. */
export class TornFrameError extends Error {}

const SLICE = 1;
const KEY_SLICE = 5;
const SEQUENCE_PARAMETERS = 7;
/** SEI, the parameter sets and the delimiter, which belong to the frame after them. */
const PREFIXES = [6, 7, 8, 9];
const MAX_FRAME_BYTES = 16 * 1024 * 1024;

/** Cuts an Annex B stream, which has no lengths, into frames, wherever its chunks end. */
export class FrameSplitter {
  #buffer = new Uint8Array(256 * 1024);
  #length = 0;
  /** No start code ends before here that has not been read. */
  #scanned = 0;
  #hasSlice = false;
  #key = false;
  #codec?: string;
  #state: 'unstarted' | 'reading' | 'flushed' = 'unstarted';

  /** Returns the frames that are now known to be whole, because the next has begun. */
  push(chunk: Uint8Array): EncodedFrame[] {
    this.#append(chunk);
    if (this.#state === 'flushed') this.#checkResumption();
    const frames: EncodedFrame[] = [];
    for (let at = this.#nextUnit(); at !== undefined; at = this.#nextUnit()) {
      const [header = 0, first = 0] = this.#buffer.subarray(at, at + 2);
      const type = header & 0x1f;
      const slice = type === SLICE || type === KEY_SLICE;
      // A slice starts with the number of its first macroblock, and a lone 1 bit codes 0.
      const begins = slice ? first >= 0x80 : PREFIXES.includes(type);
      if (this.#state === 'flushed' && slice && !begins) throw new TornFrameError();
      const codec = type === SEQUENCE_PARAMETERS ? this.#codecAt(at + 1) : undefined;

      if (this.#state === 'unstarted') this.#cut(this.#withZeros(at - 1));
      else if (begins && this.#hasSlice) frames.push(this.#cut(this.#withZeros(at - 1)));
      this.#state = 'reading';
      this.#hasSlice ||= slice;
      this.#key ||= type === KEY_SLICE;
      this.#codec ??= codec;
    }
    return frames;
  }

  /** Takes the frame under way as finished. A still screen sends nothing that would end it. */
  flush(): EncodedFrame | undefined {
    if (!this.#hasSlice) return undefined;
    this.#state = 'flushed';
    return this.#cut(this.#withZeros(this.#scanned));
  }

  #append(chunk: Uint8Array): void {
    const length = this.#length + chunk.length;
    if (this.#length > MAX_FRAME_BYTES) throw new CommandError('The phone’s video is not H.264.');
    if (length > this.#buffer.length) {
      const larger = new Uint8Array(2 * length);
      larger.set(this.#buffer.subarray(0, this.#length));
      this.#buffer = larger;
    }
    this.#buffer.set(chunk, this.#length);
    this.#length = length;
  }

  #checkResumption(): void {
    const bytes = this.#buffer.subarray(0, this.#length);
    const first = bytes.findIndex((byte) => byte !== 0);
    if (first >= 0 && (first < 2 || bytes[first] !== 1)) throw new TornFrameError();
  }

  /** Where the next unit's header is, once enough of the unit is here to tell what it is. */
  #nextUnit(): number | undefined {
    const bytes = this.#buffer.subarray(0, this.#length);
    for (let one = bytes.indexOf(1, this.#scanned); one >= 0; one = bytes.indexOf(1, one + 1)) {
      if (bytes[one - 1] !== 0 || bytes[one - 2] !== 0) continue;
      const needed = ((bytes[one + 1] ?? 0) & 0x1f) === SEQUENCE_PARAMETERS ? 4 : 2;
      const enough = one + needed < bytes.length;
      this.#scanned = enough ? one + 1 : one;
      return enough ? one + 1 : undefined;
    }
    this.#scanned = bytes.length;
    return undefined;
  }

  #codecAt(at: number): string {
    const profileAndLevel = [...this.#buffer.subarray(at, at + 3)];
    return `avc1.${profileAndLevel.map((byte) => byte.toString(16).padStart(2, '0')).join('')}`;
  }

  /** No unit ends in a zero, so those before `end` belong to a start code. */
  #withZeros(end: number): number {
    let start = end;
    while (this.#buffer[start - 1] === 0) start--;
    return start;
  }

  #cut(end: number): EncodedFrame {
    const frame = { bytes: this.#buffer.slice(0, end), key: this.#key, codec: this.#codec };
    this.#buffer.copyWithin(0, end, this.#length);
    this.#length -= end;
    this.#scanned -= end;
    this.#hasSlice = this.#key = false;
    this.#codec = undefined;
    return frame;
  }
}
