import { pause } from '../transport/deadline';
import { DisconnectedError } from '../transport/errors';
import type { PhoneLink } from '../link';
import type { PhoneState } from '../commands/phone-state';
import type { PreviewState, PreviewUpdate } from '../../core/connection/preview';
import { messageOf } from '../../core/errors';
import { pngFrame, sameBytes } from '../../core/picture/frame';
import type { Size } from '../../core/screen/geometry';
import type { VideoCanvas } from './video-canvas';

const FRAME_GAP_MS = 150;
const RETRY_MS = 1000;
const POLL_MS = 1000;
/** An app can make its window secure without a change of focus. The list of windows is long. */
const WINDOW_POLL_MS = 3000;

/** The display in one rotation and fold. The video starts anew for each. */
interface DisplayMode {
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
  #mode: DisplayMode = { key: '', ended: new AbortController(), pictured: false, playing: false };
  #shown: PreviewState = {};
  #window?: { id?: string; readAt: number };

  constructor(
    readonly link: PhoneLink,
    readonly canvas: VideoCanvas,
    readonly send: (update: PreviewUpdate) => void,
    readonly stopped: AbortSignal,
  ) {}

  start(): void {
    this.stopped.addEventListener('abort', () => this.#mode.ended.abort());
    void this.#pictures();
    void this.#states();
  }

  #publish(change: PreviewState): void {
    const next = { ...this.#shown, ...change };
    if (this.stopped.aborted || JSON.stringify(next) === JSON.stringify(this.#shown)) return;
    this.send({ preview: (this.#shown = next) });
  }

  /** Video gives way only once there is a screenshot to take its place. */
  #publishVideo({ playing, size, noVideo }: DisplayMode): void {
    this.#publish({ video: playing ? size : undefined, noVideo });
  }

  async #pictures(): Promise<void> {
    let last: Uint8Array | undefined;
    for (let gap: number; !this.stopped.aborted; await pause(gap)) {
      gap = FRAME_GAP_MS;
      const mode = this.#mode;
      if (mode.playing && mode.pictured) continue;
      try {
        const { png, ...size } = await this.link.phone.picture();
        if (!this.stopped.aborted && !sameBytes(png, last))
          this.send({ frame: pngFrame({ png, ...size }) });
        last = png;
        mode.size = size;
      } catch (error) {
        last = undefined;
        gap = RETRY_MS;
        const reportable = !this.stopped.aborted && !(error instanceof DisconnectedError);
        if (reportable) this.send({ problem: messageOf(error) });
      }
      mode.pictured = true;
      if (mode === this.#mode) this.#publishVideo(mode);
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
    if (key !== this.#mode.key) {
      const first = this.#mode.key === '';
      if (!first) this.#mode.ended.abort();
      const fresh = { key, ended: new AbortController(), pictured: false, playing: false };
      this.#mode = first ? Object.assign(this.#mode, { key }) : fresh;
      if (width && height) void this.#play(this.#mode, state, { width, height });
    }

    const now = performance.now();
    const { id, readAt = -Infinity } = this.#window ?? {};
    if (id === state.focusId && now - readAt < WINDOW_POLL_MS) return;
    this.#window = { id: state.focusId, readAt: now };
    this.#publish({ secure: (await phone.focusedWindow(state))?.secure });
  }

  async #play(mode: DisplayMode, { resized }: PhoneState, display: Size): Promise<void> {
    const { signal } = mode.ended;
    // Under a size override, only a screenshot tells what size screenshots have.
    if (!resized) mode.size ??= display;
    const show = (frame: VideoFrame): void => {
      this.canvas.show(frame);
      if (mode.playing) return;
      mode.playing = true;
      this.#publishVideo(mode);
    };
    try {
      const { playVideo } = await import('./play');
      mode.noVideo = await playVideo(this.link.phone, display, show, signal);
    } catch (error) {
      mode.noVideo = messageOf(error);
    }
    mode.playing = false;
  }
}
