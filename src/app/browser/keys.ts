/** While an input method composes, Enter and Escape are its own. Some report only key code 229. */
export function isComposing(event: KeyboardEvent): boolean {
  return event.isComposing || event.keyCode === 229;
}

/** Enter alone makes a new line. */
export function finishesComment(event: KeyboardEvent): boolean {
  const { key, ctrlKey, metaKey } = event;
  return !isComposing(event) && (key === 'Escape' || (key === 'Enter' && (ctrlKey || metaKey)));
}

export function isTextField(
  target: EventTarget | null,
): target is HTMLInputElement | HTMLTextAreaElement {
  return (
    target instanceof HTMLTextAreaElement ||
    (target instanceof HTMLInputElement && target.type !== 'radio')
  );
}

/** A key's Latin letter, in capitals. On a layout that has none, it is that of the key's place. */
export function letterOf({ key, code }: KeyboardEvent): string | undefined {
  if (/^[a-z]$/i.test(key)) return key.toUpperCase();
  return /^\P{ASCII}+$/u.test(key) ? /^Key(.)$/.exec(code)?.[1] : undefined;
}
