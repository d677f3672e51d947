import { readdir, readFile } from 'node:fs/promises';
import { createServer, type RequestListener, type Server } from 'node:http';
import { extname, join, relative } from 'node:path';
import { CONTENT_SECURITY_POLICY } from '../core/content-policy';
import { InputError } from '../core/errors';
import { APP_DIR, OWN_COMMAND_LINE } from './installation';
import { hasCode } from './node-tree';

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

function listen(respond: RequestListener, port: number, host: string): Promise<Server> {
  return new Promise((resolve, reject) => {
    const server = createServer(respond).once('error', reject);
    server.listen(port, host, () => resolve(server));
  });
}

export interface ServeOptions {
  port: number;
  /** The server then ends with the process's other work, and does not keep it alive. */
  background?: boolean;
}

/** Tells the page how this copy is started. A static host serves an empty one. */
const INSTALLATION = '/installation.json';

class PortTakenError extends InputError {}

/** Serves the app on loopback and returns its address. */
export async function serveApp({ port, background }: ServeOptions): Promise<string> {
  const files = await loadApp(APP_DIR);
  files.set(INSTALLATION, Buffer.from(JSON.stringify({ command: OWN_COMMAND_LINE })));
  const respond: RequestListener = (request, response) => {
    // A foreign name that resolves to this computer must not get its pages read.
    if (!/^(localhost|127\.0\.0\.1|\[::1\])(:\d+)?$/.test(request.headers.host ?? '')) {
      return void response.writeHead(403).end(`Open http://localhost:${port}/\n`);
    }
    const path = (request.url ?? '/').replace(/\?.*/, '').replace(/^\/$/, '/index.html');
    const body = files.get(path);
    response.writeHead(body ? 200 : 404, {
      'content-type': (body && TYPES[extname(path)]) ?? 'text/plain; charset=utf-8',
      'content-security-policy': `${CONTENT_SECURITY_POLICY}; frame-ancestors 'none'`,
      'x-content-type-options': 'nosniff',
      'cache-control': 'no-cache',
    });
    response.end(body ?? 'Not found\n');
  };

  let first: Server | undefined;
  try {
    first = await listen(respond, port, '127.0.0.1');
    // Browsers try ::1 first for "localhost", so another program there would answer in our place.
    const second = await listen(respond, port, '::1').catch((error: unknown) => {
      if (hasCode(error, 'EADDRINUSE')) throw error;
    });
    for (const server of background ? [first, second] : []) {
      server?.unref().on('connection', (socket) => socket.unref());
    }
  } catch (error) {
    first?.close();
    if (!hasCode(error, 'EADDRINUSE', 'EACCES')) throw error;
    throw new PortTakenError(
      `Port ${port} is in use or not allowed. If fixthis-web is already running, open http://localhost:${port}/. ` +
        'Otherwise free the port, or pass --port; the browser keeps saved work apart for each port.',
    );
  }
  return `http://localhost:${port}/`;
}

/** The app's address, served by this process unless another fixthis-web has the port already. */
export async function ensureServed(options: ServeOptions): Promise<string> {
  try {
    return await serveApp(options);
  } catch (error) {
    if (!(error instanceof PortTakenError)) throw error;
    const said = await fetch(`http://127.0.0.1:${options.port}${INSTALLATION}`, {
      signal: AbortSignal.timeout(2000),
      redirect: 'error',
    }).then(
      (response) => response.text(),
      () => '',
    );
    if (!said.startsWith('{"command":')) throw error;
    return `http://localhost:${options.port}/`;
  }
}
