import { wrap, type Remote } from 'comlink';
import { notices } from './notices.svelte';

export function connectWorker<Api>(worker: Worker): Remote<Api> {
  worker.addEventListener('error', () =>
    notices.problem('A background part of this page stopped. Reload it; your work is kept.'),
  );
  return wrap<Api>(worker);
}
