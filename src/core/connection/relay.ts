/** A WebSocket there, with the secret as its `secret` parameter, is a connection to the adb server. */
export const RELAY_PATH = '/adb';

/** `installation.json`, in which a server tells about itself. A static host serves an empty one. */
export interface Installation {
  /** How this copy is started. */
  command?: string;
  relay?: boolean;
  /** Given only to the server's own page. */
  relaySecret?: string;
}
