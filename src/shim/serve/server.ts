import { readdir, readFile } from 'node:fs/promises';
import type { IncomingMessage, RequestListener, Server } from 'node:http';
import { extname, join, relative } from 'node:path';
import { Installation } from '../../core/connection/relay';
import { RELAY_PATH } from '../../core/connection/relay-path';
import { CONTENT_SECURITY_POLICY } from '../../core/content-policy';
import { InputError } from '../../core/errors';
import { APP_DIR, OWN_COMMAND_LINE } from '../disk/installation';
import { hasCode } from '../disk/disk-errors';
import type { Relay } from './relay';

// An import would be hoisted in the bundle, and slow the start of every command.
const { createServer } = process.getBuiltinModule('node:http');

const TYPES: Record<string, string> = {
  '.html': 'text/html; charset=utf-8',
  '.js': 'text/javascript; charset=utf-8',
  '.css': 'text/css; charset=utf-8',
  '.webmanifest': 'application/manifest+json',
  '.json': 'application/json',
  '.svg': 'image/svg+xml',
  '.png': 'image/png',
  '.txt': 'text/plain; charset=utf-8',
};

/** The whole app, by URL path. Requests never touch the disk, so none can name another file. */
async function loadApp(directory: string): Promise<Map<string, Buffer>> {
  const entries = await readdir(directory, { recursive: true, withFileTypes: true }).catch(() => {
    throw new InputError(`The built app is missing from ${directory}. Run "npm run build".`);
  });
  const files = new Map<string, Buffer>();
  for (const entry of entries.filter((entry) => entry.isFile())) {
    const file = join(entry.parentPath, entry.name);
    files.set(`/${relative(directory, file).replaceAll('\\', '/')}`, await readFile(file));
  }
  return files;
}

function listen(server: Server, port: number, host: string): Promise<Server> {
  return new Promise((resolve, reject) => {
    server.once('error', reject).listen(port, host, () => resolve(server));
  });
}

export interface ServeOptions {
  port: number;
  /** The server then ends with the process's other work, and does not keep it alive. */
  background?: boolean;
  /** Also relays the page to the local adb server. */
  adb?: boolean;
}

interface Served {
  url: string;
  /** Another fixthis-web has the port, and serves the app. */
  reused: boolean;
  /** What keeps the relay from working, with the next step. */
  relayProblem?: string;
}

const INSTALLATION = '/installation.json';

/** Guards against DNS rebinding: another site's name can resolve to this computer. */
function isOwnHost(host = ''): boolean {
  return /^(localhost|127\.0\.0\.1|\[::1\])(:\d+)?$/.test(host);
}

function installationFor({ headers }: IncomingMessage, relay: Relay | undefined): Installation {
  // No other site can read this reply anyway. A program on this computer can reach adb without us.
  const own = headers['sec-fetch-site'] === 'same-origin';
  return {
    command: OWN_COMMAND_LINE,
    ...(relay && { relay: true, relaySecret: own ? relay.secret : undefined }),
  };
}

function responder(files: Map<string, Buffer>, port: number, relay?: Relay): RequestListener {
  return (request, response) => {
    if (!isOwnHost(request.headers.host)) {
      return void response.writeHead(403).end(`Open http://localhost:${port}/\n`);
    }
    const path = (request.url ?? '/').replace(/\?.*/, '').replace(/^\/$/, '/index.html');
    if (relay && path === RELAY_PATH) {
      return void response.writeHead(403).end('Only the page of this server may use the relay.\n');
    }
    const own = path === INSTALLATION;
    const body = own ? JSON.stringify(installationFor(request, relay)) : files.get(path);
    response.writeHead(body ? 200 : 404, {
      'content-type': (body && TYPES[extname(path)]) ?? 'text/plain; charset=utf-8',
      'content-security-policy': `${CONTENT_SECURITY_POLICY}; frame-ancestors 'none'`,
      'cross-origin-resource-policy': 'same-origin',
      'x-content-type-options': 'nosniff',
      'cache-control': own ? 'no-store' : 'no-cache',
    });
    response.end(body ?? 'Not found\n');
  };
}

/** The installation of the fixthis-web on a port. Nothing if another program is there. */
export async function installationAt(port: number): Promise<Installation | undefined> {
  try {
    const reply = await fetch(`http://127.0.0.1:${port}${INSTALLATION}`, {
      signal: AbortSignal.timeout(2000),
      redirect: 'error',
    });
    return Installation.required({ command: true }).parse(await reply.json());
  } catch {
    return undefined;
  }
}

async function reuseServer(url: string, { port, adb }: ServeOptions): Promise<Served> {
  const running = await installationAt(port);
  if (!running) {
    throw new InputError(
      `Port ${port} is in use by another program, or not allowed. ` +
        'Free the port, or pass --port; the browser keeps saved work apart for each port.',
    );
  }
  if (!adb || running.relay) return { url, reused: true };
  const relayProblem = `The fixthis-web at ${url} was started without --adb, so it has no relay. Stop it, or the agent that started it, and run this again.`;
  return { url, reused: true, relayProblem };
}

/** Serves the app on loopback, unless another fixthis-web has the port already. */
export async function ensureServed(options: ServeOptions): Promise<Served> {
  const { port, background, adb } = options;
  const url = `http://localhost:${port}/`;
  const relay = adb ? new (await import('./relay')).Relay(isOwnHost) : undefined;
  const respond = responder(await loadApp(APP_DIR), port, relay);
  const open = (host: string): Promise<Server> => {
    const server = createServer(respond);
    if (relay)
      server.on('upgrade', (request, socket, head) => relay.upgrade(request, socket, head));
    if (background) server.unref().on('connection', (socket) => socket.unref());
    return listen(server, port, host);
  };

  let first: Server | undefined;
  try {
    first = await open('127.0.0.1');
    // Browsers try ::1 first for "localhost", so another program there would answer in our place.
    await open('::1').catch((error: unknown) => {
      if (hasCode(error, 'EADDRINUSE')) throw error;
    });
  } catch (error) {
    first?.close();
    if (!hasCode(error, 'EADDRINUSE', 'EACCES')) throw error;
    return reuseServer(url, options);
  }
  return { url, reused: false, relayProblem: await relay?.start() };
}
