import { queue } from '../../core/queue';
import type { PictureOwner } from '../../workflows/page/attached-pictures';

/** A comment on show that takes pictures. */
export interface Receiver {
  owner: PictureOwner;
  /** As in "Drop to add it to request 2". */
  label: string;
  /** Of those that are selected, the highest gets a picture that is aimed at none. */
  rank?: number;
  /** Given by one that is not selected. It takes only what is dropped on it, and is then selected. */
  select?(): void;
}

/** Nothing if this part of the element takes no picture. */
type ReceiverAt = (event: Event) => Receiver | undefined;

/** Where a pasted or dropped picture goes, and which picture is shown large. */
export class Attaching {
  #jobs = $state(0);
  readonly busy = $derived(this.#jobs > 0);
  viewing = $state.raw<{ owner: PictureOwner; pictureId: string }>();
  readonly #queue = queue();
  // eslint-disable-next-line svelte/prefer-svelte-reactivity -- only events read it
  readonly #receivers = new Map<Element, ReceiverAt>();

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
  receives(receiver: ReceiverAt): (element: Element) => () => void {
    return (element) => {
      this.#receivers.set(element, receiver);
      return () => this.#receivers.delete(element);
    };
  }

  /** The comment under an event, or else the one that is being written, or else the selected one. */
  receiverFor(event: Event): Receiver | undefined {
    const pointed = this.#around(event.target, event);
    if (pointed && (!pointed.select || event instanceof DragEvent)) return pointed;
    const focused = this.#around(document.activeElement, event);
    if (focused && !focused.select) return focused;
    const selected = [...this.#receivers.values()]
      .map((each) => each(event))
      .filter((each) => each?.rank);
    return selected.sort((a, b) => (b?.rank ?? 0) - (a?.rank ?? 0))[0];
  }

  #around(start: EventTarget | null, event: Event): Receiver | undefined {
    for (let at = start instanceof Element ? start : null; at; at = at.parentElement) {
      const receiver = this.#receivers.get(at)?.(event);
      if (receiver) return receiver;
    }
    return undefined;
  }
}
