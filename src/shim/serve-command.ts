import { readFlags, readPort, TEXT } from './flags';
import { serveApp } from './serve';

export async function serve(args: string[]): Promise<void> {
  const flags = readFlags(args, { port: TEXT });
  console.log(`fixthis-web is running at ${await serveApp({ port: readPort(flags.port) })}`);
}
