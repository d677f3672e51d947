import { readdir, readFile } from 'node:fs/promises';
import { createServer, type RequestListener, type Server } from 'node:http';
import { extname, join, relative } from 'node:path';
import { CONTENT_SECURITY_POLICY } from '../core/content-policy';
import { InputError } from '../core/errors';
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

/** Serves the app on loopback and returns its address. */
export async function serveApp(directory: string, port: number): Promise<string> {
  const files = await loadApp(directory);
  const respond: RequestListener = (request, response) => {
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
    await listen(respond, port, '::1').catch((error: unknown) => {
      if (hasCode(error, 'EADDRINUSE')) throw error;
    });
  } catch (error) {
    first?.close();
    if (!hasCode(error, 'EADDRINUSE', 'EACCES')) throw error;
    throw new InputError(
      `Port ${port} is in use or not allowed. If fixthis-web is already running, open http://localhost:${port}/. ` +
        'Otherwise free the port, or pass --port; the browser keeps saved work apart for each port.',
    );
  }
  return `http://localhost:${port}/`;
}
