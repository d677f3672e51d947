/** Shows a `<dialog>` for as long as it is rendered, then gives the focus back. */
export function modal(dialog: HTMLDialogElement): () => void {
  const opener = document.activeElement;
  dialog.showModal();
  return () => {
    if (opener instanceof HTMLElement) queueMicrotask(() => opener.focus());
  };
}
