export interface Axis {
  min: number;
  max: number;
}

export interface Touchscreen {
  /** Such as `/dev/input/event1`. */
  path: string;
  x: Axis;
  y: Axis;
}

/** A place on the unrotated panel, as shares of its width and height. */
export type PanelPoint = [x: number, y: number];

/** All that happened from the first finger's landing until the last one left. */
export interface Stroke {
  /** Empty if there were several fingers, or a position was never reported. */
  points: PanelPoint[];
  ms: number;
}

function axisIn(block: string, name: string): Axis | undefined {
  const range = new RegExp(
    String.raw`ABS_MT_POSITION_${name} *: value -?\d+, min (-?\d+), max (\d+)`,
  );
  const [min = 0, max = 0] = range.exec(block)?.slice(1).map(Number) ?? [];
  return max > min ? { min, max } : undefined;
}

/**
 * Reads `getevent -lp`. An emulator's screen lacks `INPUT_PROP_DIRECT`, so that is not asked for.
 * Touchpads are left out, and screens without slots, which speak the older protocol A.
 */
export function parseTouchscreens(output: string): Touchscreen[] {
  return output.split(/^(?=add device )/m).flatMap((block) => {
    const path = /^add device \d+: (\/dev\/input\/\w+)/.exec(block)?.[1];
    const x = axisIn(block, 'X');
    const y = axisIn(block, 'Y');
    const readable = block.includes('ABS_MT_SLOT') && !block.includes('INPUT_PROP_POINTER');
    return path && x && y && readable ? [{ path, x, y }] : [];
  });
}

/** getevent follows one node or all. A foldable has a touchscreen for each display. */
export function geteventLine([first, ...others]: Touchscreen[]): string {
  return first && others.length === 0 ? `getevent -lt ${first.path}` : 'getevent -lt';
}

const EVENT = /^\[ *(\d+\.\d+)\] (?:(\/dev\/input\/\w+): )?EV_\w+ +(\w+) +([\da-f]{8})/;
const LONGEST_LINE = 200;
const NO_CONTACT = -1;

/** The kernel's multi-touch protocol B, for one touchscreen. */
class Contacts {
  readonly #screen: Touchscreen;
  /** An unchanged axis is not sent again, even for a new contact. */
  readonly #positions = new Map<number, { x?: number; y?: number }>();
  readonly #touching = new Set<number>();
  #slot = 0;
  #stroke?: { points: PanelPoint[]; since: number; unclear: boolean };

  constructor(screen: Touchscreen) {
    this.#screen = screen;
  }

  take(seconds: number, code: string, value: number): 'down' | Stroke | undefined {
    const slot = this.#slot;
    const position = this.#positions.get(slot);
    if (code === 'SYN_REPORT') return this.#endFrame(seconds);
    if (code === 'ABS_MT_SLOT') this.#slot = value;
    if (code === 'ABS_MT_POSITION_X') this.#positions.set(slot, { ...position, x: value });
    if (code === 'ABS_MT_POSITION_Y') this.#positions.set(slot, { ...position, y: value });
    if (code === 'ABS_MT_TRACKING_ID' && value === NO_CONTACT) this.#touching.delete(slot);
    if (code === 'ABS_MT_TRACKING_ID' && value !== NO_CONTACT) {
      if (this.#stroke) this.#stroke.unclear = true;
      this.#touching.add(slot);
    }
    if (code === 'SYN_DROPPED') {
      if (this.#stroke) this.#stroke.unclear = true;
      this.#positions.clear();
      this.#touching.clear();
    }
    return undefined;
  }

  #endFrame(seconds: number): 'down' | Stroke | undefined {
    const [slot, ...others] = this.#touching;
    const earlier = this.#stroke;
    if (slot === undefined) {
      this.#stroke = undefined;
      if (!earlier) return undefined;
      const ms = Math.round((seconds - earlier.since) * 1000);
      return { points: earlier.unclear ? [] : earlier.points, ms };
    }
    const stroke = (this.#stroke ??= { points: [], since: seconds, unclear: false });
    const { x, y } = this.#positions.get(slot) ?? {};
    const share = (value: number, { min, max }: Axis): number => (value - min) / (max - min + 1);
    if (x === undefined || y === undefined || others.length > 0) stroke.unclear = true;
    else stroke.points.push([share(x, this.#screen.x), share(y, this.#screen.y)]);
    return earlier ? undefined : 'down';
  }
}

/** Reads the output of `geteventLine`, in pieces of any size. */
export class StrokeReader {
  readonly #contacts: Map<string, Contacts>;
  #unfinished = '';

  constructor(screens: Touchscreen[]) {
    this.#contacts = new Map(screens.map((screen) => [screen.path, new Contacts(screen)]));
  }

  push(text: string): ('down' | Stroke)[] {
    const lines = (this.#unfinished + text).split('\n');
    this.#unfinished = lines.pop()?.slice(0, LONGEST_LINE) ?? '';
    const [onlyPath = ''] = this.#contacts.keys();
    return lines.flatMap((line) => {
      const [, seconds, path = onlyPath, code, hex = ''] = EVENT.exec(line) ?? [];
      if (!code) return [];
      return this.#contacts.get(path)?.take(Number(seconds), code, parseInt(hex, 16) | 0) ?? [];
    });
  }
}
