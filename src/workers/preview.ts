import { pause } from '../adb/deadline';
import { DisconnectedError } from '../adb/errors';
import type { PhoneLink } from '../adb/link';
import type { PhoneState } from '../adb/phone-state';
import { messageOf } from '../core/errors';
import type { Size } from '../core/screen/geometry';
import { frameOf, sameBytes, type Frame } from './pictures';
import type { VideoCanvas } from './video-canvas';

const FRAME_GAP_MS = 150;
const RETRY_MS = 1000;
const POLL_MS = 1000;
/** An app can make its window secure without a change of focus. The list of windows is long. */
const WINDOW_POLL_MS = 3000;

export interface PreviewState {
  /** Set while the canvas shows video, to the size that a screenshot has. */
  video?: Size;
  /** Why screenshots are shown instead. */
  noVideo?: string;
  /** The window in front forbids screenshots and video. */
  secure?: boolean;
}

export type PreviewUpdate = { frame: Frame } | { problem: string } | { preview: PreviewState };

/** The display in one rotation and fold. The video starts anew for each. */
interface Posture {
  key: string;
  ended: AbortController;
  /** Of a screenshot. */
  size?: Size;
  pictured: boolean;
  playing: boolean;
  noVideo?: string;
}

/** Shows video, and screenshots whenever that is not playing. It keeps the link's state fresh. */
export class Preview {
  #posture: Posture = { key: '', ended: new AbortController(), pictured: false, playing: false };
  #shown: PreviewState = {};
  #window?: { id?: string; readAt: number };

  constructor(
    readonly link: PhoneLink,
    readonly canvas: VideoCanvas,
    readonly send: (update: PreviewUpdate) => void,
    readonly stopped: AbortSignal,
  ) {}

  start(): void {
    this.stopped.addEventListener('abort', () => this.#posture.ended.abort());
    void this.#pictures();
    void this.#states();
  }

  #publish(change: PreviewState): void {
    const next = { ...this.#shown, ...change };
    if (this.stopped.aborted || JSON.stringify(next) === JSON.stringify(this.#shown)) return;
    this.send({ preview: (this.#shown = next) });
  }

  /** Video gives way only once there is a screenshot to take its place. */
  #publishVideo({ playing, size, noVideo }: Posture): void {
    this.#publish({ video: playing ? size : undefined, noVideo });
  }

  async #pictures(): Promise<void> {
    let last: Uint8Array | undefined;
    for (let gap: number; !this.stopped.aborted; await pause(gap)) {
      gap = FRAME_GAP_MS;
      const posture = this.#posture;
      if (posture.playing && posture.pictured) continue;
      try {
        const { png, ...size } = await this.link.phone.picture();
        if (!this.stopped.aborted && !sameBytes(png, last))
          this.send({ frame: frameOf({ png, ...size }) });
        [last, posture.size] = [png, size];
      } catch (error) {
        [last, gap] = [undefined, RETRY_MS];
        const reportable = !this.stopped.aborted && !(error instanceof DisconnectedError);
        if (reportable) this.send({ problem: messageOf(error) });
      }
      posture.pictured = true;
      if (posture === this.#posture) this.#publishVideo(posture);
    }
  }

  async #states(): Promise<void> {
    while (!this.stopped.aborted) {
      await this.link.poll();
      // The link reports a lost phone itself.
      await this.#follow().catch(() => {});
      await pause(POLL_MS);
    }
  }

  async #follow(): Promise<void> {
    const { phone } = this.link;
    const state = phone.latest;
    if (!state || this.stopped.aborted) return;
    const { widthPx: width, heightPx: height } = state.facts;
    // A sleeping display gives no frames, so waking is worth another try too.
    const key = `${width} ${height} ${state.locked}`;
    if (key !== this.#posture.key) {
      const first = this.#posture.key === '';
      if (!first) this.#posture.ended.abort();
      const fresh = { key, ended: new AbortController(), pictured: false, playing: false };
      this.#posture = first ? Object.assign(this.#posture, { key }) : fresh;
      if (width && height) void this.#play(this.#posture, state, { width, height });
    }

    const now = performance.now();
    const { id, readAt = -Infinity } = this.#window ?? {};
    if (id === state.focusId && now - readAt < WINDOW_POLL_MS) return;
    this.#window = { id: state.focusId, readAt: now };
    this.#publish({ secure: (await phone.focusedWindow(state))?.secure });
  }

  async #play(posture: Posture, { resized }: PhoneState, display: Size): Promise<void> {
    const { signal } = posture.ended;
    // Under a size override, only a screenshot tells what size screenshots have.
    if (!resized) posture.size ??= display;
    const show = (frame: VideoFrame): void => {
      this.canvas.show(frame);
      if (posture.playing) return;
      posture.playing = true;
      this.#publishVideo(posture);
    };
    try {
      const { playVideo } = await import('./video');
      posture.noVideo = await playVideo(this.link.phone, display, show, signal);
    } catch (error) {
      posture.noVideo = messageOf(error);
    }
    posture.playing = false;
  }
}
