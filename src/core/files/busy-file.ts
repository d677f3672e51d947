import pRetry from 'p-retry';

/**
 * Windows refuses to replace or remove a file that another program has open, be it the other side
 * of `.fixthis` or a virus scanner. That passes, so this tries for about a second and a half.
 */
export function whileBusy<T>(
  isBusy: (error: Error) => boolean,
  work: () => Promise<T>,
): Promise<T> {
  return pRetry(work, { retries: 7, minTimeout: 12, shouldRetry: ({ error }) => isBusy(error) });
}
