import { clamp } from '../../core/screen/geometry';

const LEVELS = [1, 1.5, 2, 3, 4, 6];

/** How much larger than "fit" the frozen picture is shown. */
export class Zoom {
  #index = $state(0);
  readonly factor = $derived(LEVELS[this.#index] ?? 1);
  readonly atMost = $derived(this.#index === LEVELS.length - 1);

  step(by: number): void {
    this.#index = clamp(this.#index + by, 0, LEVELS.length - 1);
  }

  reset(): void {
    this.#index = 0;
  }
}
