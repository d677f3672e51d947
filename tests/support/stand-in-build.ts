import { cp, readdir, readFile, rm, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { build } from 'vite';

const root = fileURLToPath(new URL('../..', import.meta.url));
export const DIST = join(root, 'dist');
export const STAND_IN_DIST = join(root, 'node_modules/.cache/stand-in-dist');

/** Copies the build, and gives its device worker the stand-in USB bus. Nothing else differs. */
export default async function standInBuild() {
  const [{ output }] = await build({
    configFile: false,
    logLevel: 'warn',
    build: {
      write: false,
      lib: {
        entry: join(root, 'tests/support/stand-in-usb.ts'),
        formats: ['iife'],
        name: 'unused',
      },
    },
  });
  await rm(STAND_IN_DIST, { recursive: true, force: true });
  await cp(DIST, STAND_IN_DIST, { recursive: true });
  await writeFile(join(STAND_IN_DIST, 'package.json'), '{"type":"module"}');
  const assets = join(STAND_IN_DIST, 'app/assets');
  const worker = join(
    assets,
    (await readdir(assets)).find((name) => name.startsWith('device-')),
  );
  await writeFile(worker, `${output[0].code};\n${await readFile(worker, 'utf8')}`);
}
