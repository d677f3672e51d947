const PARTS = 'dialog, article, section, main, header, footer';

function partsAround(element: Element): HTMLElement[] {
  const part = element.parentElement?.closest<HTMLElement>(PARTS);
  return part ? [part, ...partsAround(part)] : [];
}

/** Tab goes on from there. A button would be worse: a key that is still held would press it. */
function restOn(part: HTMLElement | null | undefined): void {
  if (!part) return;
  part.tabIndex = -1;
  part.addEventListener('blur', () => part.removeAttribute('tabindex'), { once: true });
  part.focus({ preventScroll: true });
}

/** Takes the focus out of a field, and keeps it in the same part of the page. */
export function leaveField(field: HTMLElement): void {
  restOn(partsAround(field)[0]);
}

/**
 * When the focused element is removed or disabled and nothing else takes the focus, this gives it to
 * the nearest part of the page that is left. Returns a way to stop.
 */
export function keepFocus(): () => void {
  let last: { element: Element; parts: HTMLElement[] } | undefined;

  function remember({ target }: FocusEvent): void {
    if (target instanceof Element) last = { element: target, parts: partsAround(target) };
  }

  const isLost = (): boolean =>
    last !== undefined && (!last.element.isConnected || last.element.matches(':disabled'));

  function recover(): void {
    const active = document.activeElement;
    if (!isLost() || (active !== document.body && active !== last?.element)) return;
    const part = last?.parts.find(({ isConnected }) => isConnected);
    restOn(part ?? document.querySelector('dialog') ?? document.querySelector('main'));
  }

  // A view that knows a better place moves the focus first.
  const observer = new MutationObserver(() => isLost() && setTimeout(recover));
  observer.observe(document.body, {
    subtree: true,
    childList: true,
    attributeFilter: ['disabled'],
  });
  addEventListener('focusin', remember);
  return () => {
    observer.disconnect();
    removeEventListener('focusin', remember);
  };
}
