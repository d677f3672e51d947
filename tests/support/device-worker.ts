/** The worker that has the phone, and with it the stand-in bus. */
export function deviceWorker(page) {
  return page.workers().findLast((worker) => worker.url().includes('/device-'));
}
