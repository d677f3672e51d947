/** When the phone was last acted on: by a gesture, a finger on its glass or a launch. */
export class Actions {
  /** By `performance.now()`. */
  launchedAt = -Infinity;
  /** Changes whenever an action begins or ends. */
  revision = 0;

  #running = 0;
  #endedAt = -Infinity;

  /** The present moment while one is under way. */
  get lastAt(): number {
    return this.#running > 0 ? performance.now() : this.#endedAt;
  }

  get underWay(): boolean {
    return this.#running > 0;
  }

  /** An action that takes no time, such as a finger's landing. */
  mark(): void {
    this.revision++;
    this.#endedAt = performance.now();
  }

  during<T>(work: Promise<T>): Promise<T> {
    this.#running++;
    this.revision++;
    return work.finally(() => {
      this.#running--;
      this.mark();
    });
  }
}
