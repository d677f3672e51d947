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
