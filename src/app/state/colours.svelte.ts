import { findError, hasPicture } from '../../core/screen/screen';
import { readPixels } from '../../pictures/pixels';
import type { Drafts } from './drafts.svelte';

/** The pixels of the open draft's screenshot, from which colours are read. */
export class Colours {
  /** Video is lossy, and a window that forbids screenshots is black, so neither has true colours. */
  readonly #picture = $derived.by(() => {
    const { open, picture, showsVideo } = this.needs.drafts;
    const seen = open && hasPicture(open.screen) && !findError(open.screen, 'SECURE_WINDOW');
    return seen && !showsVideo ? picture : undefined;
  });
  #read = $state.raw<{ picture: Blob; pixels: ImageData }>();
  #reading?: Blob;

  readonly pixels = $derived(
    this.#read?.picture === this.#picture ? this.#read?.pixels : undefined,
  );
  /** Why there are no pixels. */
  readonly missing = $derived.by(() =>
    this.#picture || this.needs.drafts.showsVideo
      ? 'Colours can be read once the screenshot has arrived.'
      : 'This capture has no picture to read a colour from.',
  );

  constructor(private readonly needs: { drafts: Drafts }) {}

  /** Decodes the picture, once. An effect that calls this runs again when the picture changes. */
  async read(): Promise<void> {
    const picture = this.#picture;
    if (!picture || picture === this.#reading) return;
    this.#reading = picture;
    const pixels = await readPixels(picture);
    if (pixels && picture === this.#reading) this.#read = { picture, pixels };
  }

  release(): void {
    this.#reading = undefined;
    this.#read = undefined;
  }
}
