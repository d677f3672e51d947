import pLimit from 'p-limit';

export type Queue = <T>(task: () => Promise<T>) => Promise<T>;

/** Runs each task after the one before it, whether that one failed or not. */
export function queue(): Queue {
  return pLimit(1);
}

/**
 * Maps `concurrency` values at a time, and keeps their order. After a failure or an abort no more
 * work starts. It rejects only once the running work has ended, so that no write outlives a lock.
 */
export async function mapConcurrently<From, To>(
  values: From[],
  concurrency: number,
  work: (value: From) => Promise<To>,
  signal?: AbortSignal,
): Promise<To[]> {
  const failure = new AbortController();
  const results = await pLimit(concurrency).map(values, async (value) => {
    if (failure.signal.aborted) return undefined;
    try {
      signal?.throwIfAborted();
      return await work(value);
    } catch (error) {
      failure.abort(error);
      return undefined;
    }
  });
  failure.signal.throwIfAborted();
  return results as To[];
}
