import { proxy, wrap, type Remote } from 'comlink';
import type { Notices } from '../../workflows/page/ports';

const STOPPED =
  'A background part of this page stopped. Your work is kept, and "Export bundle" still works. Reload to go on.';

type Call = (name: string, args: unknown[]) => Promise<unknown>;

function watch(worker: Worker, notices: Notices, unwanted?: AbortSignal): Call {
  const waiting = new Set<(error: Error) => void>();
  let stopped = false;
  const report = (): void => {
    if (!unwanted?.aborted) notices.offer(STOPPED, 'Reload', async () => location.reload());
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
  unwanted?.addEventListener('abort', () => worker.terminate());

  const remote = wrap<Record<string, (...args: unknown[]) => unknown>>(worker);
  return (name, args) => {
    const result = new Promise((resolve, reject) => {
      if (stopped) return reject(new Error(STOPPED));
      waiting.add(reject);
      remote[name]?.(...args.map((arg) => (typeof arg === 'function' ? proxy(arg) : arg)))
        .then(resolve, reject)
        .finally(() => waiting.delete(reject));
    });
    // Nobody awaits some calls, and the notice covers their failure.
    result.catch(() => {});
    return result;
  };
}

/**
 * Starts the worker at the first call. A call to a worker that has died fails, where comlink would
 * wait for ever.
 * @param unwanted ends the worker
 */
export function connectWorker<Api>(
  start: () => Worker,
  notices: Notices,
  unwanted?: AbortSignal,
): Remote<Api> {
  let call: Call | undefined;
  const get =
    (_: object, name: string) =>
    (...args: unknown[]) =>
      (call ??= watch(start(), notices, unwanted))(name, args);
  return new Proxy({}, { get }) as Remote<Api>;
}
