export type Queue = <T>(task: () => Promise<T>) => Promise<T>;

/** Runs each task after the one before it, whether that one failed or not. */
export function queue(): Queue {
  let last: Promise<unknown> = Promise.resolve();
  return (task) => {
    const result = last.then(task);
    last = result.catch(() => {});
    return result;
  };
}

/** Works on `width` values at a time. A failure is thrown once the others of its group have ended. */
export async function sideBySide<T>(
  values: T[],
  width: number,
  work: (value: T) => Promise<void>,
): Promise<void> {
  for (let at = 0; at < values.length; at += width) {
    const results = await Promise.allSettled(values.slice(at, at + width).map(work));
    const failure = results.find((result) => result.status === 'rejected');
    if (failure) throw failure.reason;
  }
}
