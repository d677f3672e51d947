import type { Size } from '../../core/screen/geometry';

/** The page's video canvas. It shows the newest frame at each refresh, and drops any before it. */
export class VideoCanvas {
  #context?: OffscreenCanvasRenderingContext2D;
  #size?: Size;
  /** Kept, to be drawn again when the canvas is resized. */
  #frame?: VideoFrame;
  #due = false;

  attach(canvas: OffscreenCanvas): void {
    this.#context = canvas.getContext('2d', { alpha: false }) ?? undefined;
    this.#drawSoon();
  }

  /** Drawing at the size on show, and not the phone's, spares most of the work. */
  resize(size: Size): void {
    this.#size = size;
    this.#drawSoon();
  }

  show(frame: VideoFrame): void {
    this.#frame?.close();
    this.#frame = frame;
    this.#drawSoon();
  }

  get frame(): VideoFrame | undefined {
    return this.#frame;
  }

  snapshot(): Promise<Blob> | undefined {
    return this.#context?.canvas.convertToBlob();
  }

  #drawSoon(): void {
    if (this.#due || !this.#frame) return;
    this.#due = true;
    requestAnimationFrame(() => {
      this.#due = false;
      if (this.#context && this.#frame && this.#size) draw(this.#context, this.#frame, this.#size);
    });
  }
}

/** Fills the canvas. An encoder that cannot do the display's size adds bars, which this cuts off. */
function draw(context: OffscreenCanvasRenderingContext2D, frame: VideoFrame, size: Size): void {
  const { displayWidth, displayHeight } = frame;
  const cover = Math.max(size.width / displayWidth, size.height / displayHeight);
  const shrink = Math.max(cover, 1);
  const width = Math.ceil(size.width / shrink);
  const height = Math.ceil(size.height / shrink);
  if (context.canvas.width !== width || context.canvas.height !== height) {
    Object.assign(context.canvas, { width, height });
  }
  const scale = Math.max(width / displayWidth, height / displayHeight);
  const drawnWidth = displayWidth * scale;
  const drawnHeight = displayHeight * scale;
  context.drawImage(
    frame,
    (width - drawnWidth) / 2,
    (height - drawnHeight) / 2,
    drawnWidth,
    drawnHeight,
  );
}
