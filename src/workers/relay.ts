import { RELAY_PATH, type Installation } from '../core/connection/relay';

/** The relay's address, if the server of this page has one. A static host has none. */
export async function locateRelay(base: string): Promise<string | undefined> {
  try {
    const reply = await fetch(new URL('installation.json', base), {
      signal: AbortSignal.timeout(3000),
    });
    const { relaySecret } = (await reply.json()) as Installation;
    if (!relaySecret) return undefined;
    const url = new URL(`${RELAY_PATH}?${new URLSearchParams({ secret: relaySecret })}`, base);
    return url.href.replace(/^http/, 'ws');
  } catch {
    return undefined;
  }
}
