import { storedEvidenceBytes } from '../../storage/sessions';

/** The runtime evidence that is being collected in the background. */
export class Evidence {
  readonly storedBytes = storedEvidenceBytes;
  #underWay: Promise<unknown> = Promise.resolve();

  track(collecting: Promise<unknown>): void {
    this.#underWay = Promise.all([this.#underWay, collecting]);
  }

  settled(): Promise<unknown> {
    return this.#underWay;
  }
}
