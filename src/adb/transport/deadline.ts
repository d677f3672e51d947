import { TimeoutError } from './errors';

export function pause(ms: number): Promise<void> {
  return new Promise((resolve) => setTimeout(resolve, ms));
}

/** Settles with `work`, or rejects as soon as `signal` aborts. USB transfers never do so themselves. */
export function unlessAborted<T>(work: Promise<T>, signal: AbortSignal): Promise<T> {
  return new Promise((resolve, reject) => {
    const abort = (): void => reject(signal.reason as Error);
    if (signal.aborted) abort();
    signal.addEventListener('abort', abort);
    work.then(resolve, reject).finally(() => signal.removeEventListener('abort', abort));
  });
}

export async function within<T>(ms: number, what: string, work: Promise<T>): Promise<T> {
  const deadline = new AbortController();
  const message = `${what} took over ${ms / 1000} s. Check the phone and its cable, then try again.`;
  const timer = setTimeout(() => deadline.abort(new TimeoutError(message)), ms);
  try {
    return await unlessAborted(work, deadline.signal);
  } finally {
    clearTimeout(timer);
  }
}
