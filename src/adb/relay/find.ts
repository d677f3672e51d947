import type { Installation } from '../../core/connection/relay';
import { RELAY_PATH } from '../../core/connection/relay-path';
import type { RelayState } from '../../core/connection/status';
import type { Route } from '../route';

/** A build can keep the computer busy for that long. */
const LOOK_UP_MS = 60_000;

/** The relay's address, if the server of this page has one. A static host has none. */
async function locateRelay(base: string): Promise<string | undefined> {
  try {
    const reply = await fetch(new URL('installation.json', base), {
      signal: AbortSignal.timeout(LOOK_UP_MS),
    });
    const { relaySecret } = (await reply.json()) as Installation;
    if (!relaySecret) return undefined;
    const url = new URL(`${RELAY_PATH}?${new URLSearchParams({ secret: relaySecret })}`, base);
    return url.href.replace(/^http/, 'ws');
  } catch {
    return undefined;
  }
}

/** @param base where the page is served */
export async function findRelay(
  base: string,
  onState: (state: RelayState) => void,
): Promise<Route | undefined> {
  if (!(await locateRelay(base))) return undefined;
  const { RelayRoute } = await import('./route');
  const route = new RelayRoute({ locate: () => locateRelay(base), onState });
  await route.start();
  return route;
}
