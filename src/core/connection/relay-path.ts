/** A WebSocket there, with the secret as its `secret` parameter, is a connection to the adb server. */
export const RELAY_PATH = '/adb';
