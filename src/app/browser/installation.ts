import type { Installation } from '../../core/connection/relay';

/** How this copy is started. Nothing on a static host, or while offline. */
export function ownCommand(): Promise<string | undefined> {
  return fetch('installation.json')
    .then(async (reply) => ((await reply.json()) as Installation).command)
    .catch(() => undefined);
}
