import { queue } from '../../core/queue';
import type { PictureOwner } from '../../workflows/page/attached-pictures';

/** A comment on show that takes pictures. */
export interface Receiver {
  owner: PictureOwner;
  /** As in "Drop to add it to request 2". */
  label: string;
  /** Of those that are selected, the highest gets a picture that is aimed at none. */
  rank?: number;
}

/** Where a pasted or dropped picture goes, and which picture is shown large. */
export class Attaching {
  #jobs = $state(0);
  readonly busy = $derived(this.#jobs > 0);
  viewing = $state.raw<{ owner: PictureOwner; pictureId: string }>();
  readonly #queue = queue();
  // eslint-disable-next-line svelte/prefer-svelte-reactivity -- only events read it
  readonly #receivers = new Map<Element, () => Receiver>();

  inTurn<T>(work: () => Promise<T>): Promise<T> {
    this.#jobs++;
    return this.#queue(work).finally(() => this.#jobs--);
  }

  settled(): Promise<void> {
    return this.#queue(async () => {});
  }

  view(viewing: typeof this.viewing): void {
    this.viewing = viewing;
  }

  /** An attachment for the element around a comment. */
  receives(receiver: () => Receiver): (element: Element) => () => void {
    return (element) => {
      this.#receivers.set(element, receiver);
      return () => this.#receivers.delete(element);
    };
  }

  /** The comment under an event, or else the one that is being written, or else the selected one. */
  receiverFor(target: EventTarget | null): Receiver | undefined {
    for (const start of [target, document.activeElement]) {
      for (let at = start instanceof Element ? start : null; at; at = at.parentElement) {
        const receiver = this.#receivers.get(at);
        if (receiver) return receiver();
      }
    }
    const selected = [...this.#receivers.values()].map((each) => each()).filter(({ rank }) => rank);
    return selected.sort((a, b) => (b.rank ?? 0) - (a.rank ?? 0))[0];
  }
}
