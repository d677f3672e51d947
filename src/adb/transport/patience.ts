/** How many plain commands' time a limit is stretched by. */
const COMMANDS = 20;
const MOST_EXTRA_S = 60;

/** Stretches time limits while plain commands are slow, because a busy computer slows every exchange. */
export class Patience {
  #usualMs = 0;

  /** Takes in how long a plain command took. */
  note(ms: number): void {
    this.#usualMs += (ms - this.#usualMs) / 4;
  }

  stretched(limitMs: number): number {
    return limitMs + 1000 * Math.min(MOST_EXTRA_S, Math.floor((COMMANDS * this.#usualMs) / 1000));
  }
}
