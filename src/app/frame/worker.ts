import { wrap, type Remote } from 'comlink';
import { notices } from './notices.svelte';

const STOPPED =
  'A background part of this page stopped. Your work is kept, and "Export bundle" still works. Reload to go on.';

const dismissed = new WeakSet<Worker>();

export function stopWorker(worker: Worker): void {
  dismissed.add(worker);
  worker.terminate();
}

/** A call to a worker that has died fails, where comlink would wait for ever. */
export function connectWorker<Api>(worker: Worker): Remote<Api> {
  const waiting = new Set<(error: Error) => void>();
  let stopped = false;
  const report = (): void => {
    if (!dismissed.has(worker)) notices.offer(STOPPED, 'Reload', async () => location.reload());
  };
  const onStop = (): void => {
    stopped = true;
    for (const reject of waiting) reject(new Error(STOPPED));
    report();
  };
  // A worker lives on after an uncaught error. A plain event means that it never loaded.
  worker.addEventListener('error', (event) => (event instanceof ErrorEvent ? report() : onStop()));
  worker.addEventListener('message', ({ data }: MessageEvent<{ lifeLock?: string }>) => {
    if (data.lifeLock) void navigator.locks.request(data.lifeLock, onStop);
  });

  const remote = wrap<Record<string, (...args: unknown[]) => unknown>>(worker);
  const call = (name: string, args: unknown[]): Promise<unknown> => {
    const result = new Promise((resolve, reject) => {
      if (stopped) return reject(new Error(STOPPED));
      waiting.add(reject);
      remote[name]?.(...args)
        .then(resolve, reject)
        .finally(() => waiting.delete(reject));
    });
    // Many calls are only orders, whose failure the notice covers.
    result.catch(() => {});
    return result;
  };
  return new Proxy(
    {},
    {
      get:
        (_, name) =>
        (...args: unknown[]) =>
          call(String(name), args),
    },
  ) as Remote<Api>;
}
