import type { MockUpFit } from '../../core/picture/mock-up';

/** The attached picture that lies over the screen while its request is selected. */
export class MockUp {
  pictureId = $state<string>();
  /** In percent. */
  opacity = $state(50);
  /** Unset until the reviewer overrules the guess. */
  fit = $state<MockUpFit>();

  hide(): void {
    this.pictureId = undefined;
  }

  toggle(pictureId: string): void {
    this.pictureId = this.pictureId === pictureId ? undefined : pictureId;
    this.fit = undefined;
  }
}
