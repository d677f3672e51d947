const LOCK = 'fixthis-web.tab';
/** After a reload the page before this one lets go within moments. */
const GRACE_MS = 400;

export interface TabEvents {
  onWaiting(): void;
  onHeld(): void;
  onLost(): void;
}

/** Makes this the origin's one active tab as soon as it can be. Returns a way to insist. */
export function holdTabLock({ onWaiting, onHeld, onLost }: TabEvents): () => void {
  // Locks need a secure context. Without one, opened captures still work.
  if (!navigator.locks) {
    onHeld();
    return () => {};
  }
  const waiting = setTimeout(onWaiting, GRACE_MS);
  const queued = new AbortController();

  function request(options: LockOptions): void {
    let held = false;
    navigator.locks
      .request(LOCK, options, () => {
        held = true;
        clearTimeout(waiting);
        onHeld();
        return new Promise(() => {});
      })
      .catch(() => held && onLost());
  }

  request({ signal: queued.signal });
  return () => {
    if (queued.signal.aborted) return;
    queued.abort();
    request({ steal: true });
  };
}
