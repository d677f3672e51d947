import { tick } from 'svelte';

export const PICTURE_ID = 'phone-screen';
export const STAGE_ID = 'stage';
export const COMMENT_ID = 'comment';

export function focusPicture(): void {
  document.getElementById(PICTURE_ID)?.focus({ preventScroll: true });
}

/** Waits for the element to be rendered. */
export function focusSoon(selector: string): void {
  void tick().then(() => document.querySelector<HTMLElement>(selector)?.focus());
}
