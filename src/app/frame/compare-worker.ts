import type { Remote } from 'comlink';
import type { CompareWorker } from '../../workers/compare';
import { connectWorker } from './worker';

let remote: Remote<CompareWorker> | undefined;

export function compareWorker(): Remote<CompareWorker> {
  return (remote ??= connectWorker(
    new Worker(new URL('../../workers/compare.ts', import.meta.url), { type: 'module' }),
  ));
}
