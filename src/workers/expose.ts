import { expose } from 'comlink';

/** No event tells a page that its worker has died. A lock that the worker holds is released when it does. */
export function exposeToPage(api: object): void {
  expose(api);
  const lifeLock = `fixthis-web.worker.${Math.random()}`;
  void navigator.locks?.request(lifeLock, () => {
    postMessage({ lifeLock });
    return new Promise(() => {});
  });
}
