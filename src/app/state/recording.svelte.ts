import { readSetting, writeSetting } from '../../storage/settings';
import { StepRecorder, type Recorded } from '../../workflows/page/recorder';

/** Whether steps are recorded, and those that the next capture would get. */
export class Recording {
  readonly recorder: StepRecorder;
  #enabled = $state(true);
  readonly enabled = $derived(this.#enabled);
  route = $state.raw<Recorded>();

  constructor(needs: ConstructorParameters<typeof StepRecorder>[0]) {
    this.recorder = new StepRecorder(needs, (route) => (this.route = route));
  }

  async restore(): Promise<void> {
    this.#enabled = (await readSetting('recordsSteps')) ?? true;
  }

  enable(enabled: boolean): Promise<void> {
    this.#enabled = enabled;
    return writeSetting('recordsSteps', enabled);
  }
}
