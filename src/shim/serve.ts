import { readdir, readFile } from 'node:fs/promises';
import { createServer, type IncomingMessage, type RequestListener, type Server } from 'node:http';
import { extname, join, relative } from 'node:path';
import { RELAY_PATH, type Installation } from '../core/connection/relay';
import { CONTENT_SECURITY_POLICY } from '../core/content-policy';
import { InputError } from '../core/errors';
import { APP_DIR, OWN_COMMAND_LINE } from './installation';
import { hasCode } from './node-tree';
import type { Relay } from './relay';

const TYPES: Record<string, string> = {
  '.html': 'text/html; charset=utf-8',
  '.js': 'text/javascript; charset=utf-8',
  '.css': 'text/css; charset=utf-8',
  '.webmanifest': 'application/manifest+json',
  '.json': 'application/json',
  '.svg': 'image/svg+xml',
  '.png': 'image/png',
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
  /** Told what keeps the relay from working, with the next step. The default prints to stderr. */
  onRelayProblem?(message: string): void;
}

const INSTALLATION = '/installation.json';

class PortTakenError extends InputError {}

/** A foreign name that resolves to this computer must not get its pages read. */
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

/** Serves the app on loopback and returns its address. */
async function serveApp(options: ServeOptions): Promise<string> {
  const { port, background, adb, onRelayProblem = console.error } = options;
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
    throw new PortTakenError(
      `Port ${port} is in use by another program, or not allowed. ` +
        'Free the port, or pass --port; the browser keeps saved work apart for each port.',
    );
  }
  const problem = await relay?.start();
  if (problem) onRelayProblem(problem);
  return `http://localhost:${port}/`;
}

/** What the fixthis-web on a port says of itself. Nothing if another program is there. */
async function askRunning(port: number): Promise<Installation | undefined> {
  try {
    const reply = await fetch(`http://127.0.0.1:${port}${INSTALLATION}`, {
      signal: AbortSignal.timeout(2000),
      redirect: 'error',
    });
    const said = await reply.text();
    return said.startsWith('{"command":') ? (JSON.parse(said) as Installation) : undefined;
  } catch {
    return undefined;
  }
}

/** The app's address, served by this process unless another fixthis-web has the port already. */
export async function ensureServed(options: ServeOptions & { onReuse?(): void }): Promise<string> {
  const { port, adb, onReuse, onRelayProblem = console.error } = options;
  try {
    return await serveApp(options);
  } catch (error) {
    const running = error instanceof PortTakenError && (await askRunning(port));
    if (!running) throw error;
    const url = `http://localhost:${port}/`;
    onReuse?.();
    if (adb && !running.relay) {
      onRelayProblem(
        `The fixthis-web at ${url} was started without --adb, so it has no relay. Stop it, or the agent that started it, and run this again.`,
      );
    }
    return url;
  }
}
