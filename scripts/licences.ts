import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Plugin } from 'vite';

const FILE = 'THIRD-PARTY-LICENSES.txt';
const PACKAGE_FOLDER = /^.*[\\/]node_modules[\\/](@[^\\/]+[\\/])?[^\\/]+/;
const NOTICE_FILE = /^(licen[cs]e|notice|copying)/i;

function noticeOf(folder: string): string {
  const read = (name: string): string => readFileSync(join(folder, name), 'utf8').trim();
  const { name, version, license } = JSON.parse(read('package.json')) as Record<string, string>;
  const texts = readdirSync(folder).filter((file) => NOTICE_FILE.test(file));
  if (texts.length === 0) throw new Error(`${name} has no licence file, so it cannot be bundled.`);
  return [`${name} ${version} (${license})`, ...texts.map(read)].join('\n\n');
}

/**
 * Writes the licences of all that a build bundles. Vite's own option misses the workers, which it
 * builds apart, so `collect` goes into their builds too.
 * @param others packages whose code gets into the build in another way
 */
export function licences(others: string[] = []): { collect(): Plugin; write: Plugin } {
  const folders = new Set(others.map((name) => join(process.cwd(), 'node_modules', name)));
  const collect = (): Plugin => ({
    name: 'collect-licences',
    renderChunk(_, { moduleIds }) {
      for (const id of moduleIds) {
        const folder = PACKAGE_FOLDER.exec(id.replace(/^\0/, ''))?.[0];
        if (folder) folders.add(join(folder));
      }
    },
  });
  const write: Plugin = {
    name: 'write-licences',
    generateBundle() {
      const notices = [...new Set([...folders].map(noticeOf))].sort();
      const intro = 'fixthis-web includes code from these packages, under these licences.';
      const source = `${[intro, ...notices].join(`\n\n${'-'.repeat(80)}\n\n`)}\n`;
      this.emitFile({ type: 'asset', fileName: FILE, source });
    },
  };
  return { collect, write };
}
