import { existsSync, realpathSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { lastingNodePath } from './node-path';

const BIN = join(dirname(realpathSync(fileURLToPath(import.meta.url))), 'fixthis-web.js');

export const APP_DIR = join(dirname(BIN), '../app');

/** The words that start this copy. The package is in no registry, and an editor's PATH may lack Node. */
export const OWN_COMMAND = [lastingNodePath(process.execPath, existsSync), BIN] as const;

/** One word for the shell that a person would paste it into. */
function shellWord(word: string): string {
  if (/^[\w@%+=:,./-]+$/.test(word)) return word;
  return process.platform === 'win32' ? `"${word}"` : `'${word.replaceAll("'", "'\\''")}'`;
}

export const OWN_COMMAND_LINE = `node ${shellWord(BIN)}`;
