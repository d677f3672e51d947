const REPEATABLE = '[aria-pressed], [aria-expanded], .chip, .toolbar button';

/**
 * The first click of a double click changes what lies under the pointer, so the second would act
 * on the next screen or session. Only buttons that are pressed in quick succession get it.
 */
export function dropSecondClick(event: MouseEvent): void {
  const button = event.target instanceof Element ? event.target.closest('button') : null;
  if (event.detail > 1 && button && !button.matches(REPEATABLE)) event.stopPropagation();
}
