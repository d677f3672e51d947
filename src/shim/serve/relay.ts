import type { IncomingMessage } from 'node:http';
import type { Duplex } from 'node:stream';
import { createWebSocketStream, WebSocketServer } from 'ws';
import { RELAY_PATH } from '../../core/connection/relay-path';
import { adbServerPort, connectAdbServer, ensureAdbServer } from './adb-server';

// Imports would be hoisted in the bundle, and slow the start of every command.
const { randomBytes, timingSafeEqual } = process.getBuiltinModule('node:crypto');
const { STATUS_CODES } = process.getBuiltinModule('node:http');

/** The page sends only commands. This bounds what a faulty one can make the relay hold. */
const MAX_MESSAGE_BYTES = 16 * 1024 * 1024;

/** Carries each WebSocket to the local adb server, and so gives a shell on every phone there. */
export class Relay {
  readonly secret = randomBytes(32).toString('base64url');
  readonly #adbPort = adbServerPort();
  readonly #sockets = new WebSocketServer({ noServer: true, maxPayload: MAX_MESSAGE_BYTES });

  /** @param isOwnHost whether a Host header names this server */
  constructor(readonly isOwnHost: (host: string | undefined) => boolean) {}

  /** Resolves to what the user must do if there is no adb server to relay to. */
  start(): Promise<string | undefined> {
    return ensureAdbServer(this.#adbPort);
  }

  upgrade(request: IncomingMessage, socket: Duplex, head: Buffer): void {
    const status = this.#refusal(request);
    if (status) {
      socket.on('error', () => {}).once('finish', () => socket.destroy());
      socket.end(
        `HTTP/1.1 ${status} ${STATUS_CODES[status]}\r\nConnection: close\r\nContent-Length: 0\r\n\r\n`,
      );
      return;
    }
    this.#sockets.handleUpgrade(request, socket, head, (webSocket) => {
      const page = createWebSocketStream(webSocket);
      // The page's socket alone decides whether this keeps the process alive.
      const adb = connectAdbServer(this.#adbPort).unref();
      // Unlike `pipeline`, this lets the end of a reply through when a write to adb fails.
      adb.pipe(page).pipe(adb);
      adb.on('error', () => page.end());
      adb.on('close', () => page.resume());
      page.on('error', () => adb.destroy());
      webSocket.on('close', () => adb.destroy());
    });
  }

  /** Browsers let any site open a WebSocket to this computer, and only tell us which site it is. */
  #refusal({ url = '', headers: { host, origin } }: IncomingMessage): number | undefined {
    const [path, query] = url.split('?');
    if (!this.isOwnHost(host) || origin !== `http://${host}`) return 403;
    if (path !== RELAY_PATH) return 404;
    const given = Buffer.from(new URLSearchParams(query).get('secret') ?? '');
    const secret = Buffer.from(this.secret);
    return given.length === secret.length && timingSafeEqual(given, secret) ? undefined : 401;
  }
}
