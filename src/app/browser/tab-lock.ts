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
  let granted = false;
  // On a busy computer the answer alone can take longer than that.
  const waiting = setTimeout(async () => {
    const { pending = [] } = await navigator.locks.query();
    if (!granted && pending.some(({ name }) => name === LOCK)) onWaiting();
  }, GRACE_MS);
  const queued = new AbortController();

  function request(options: LockOptions): void {
    let held = false;
    navigator.locks
      .request(LOCK, options, () => {
        held = granted = true;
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
