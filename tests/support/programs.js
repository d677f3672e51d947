import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';

/** Ends this process unless each program is on the PATH. */
export function needs(...programs) {
  const folders = (process.env.PATH ?? '').split(delimiter);
  const missing = programs.filter(
    (name) => !folders.some((folder) => existsSync(join(folder, name))),
  );
  if (missing.length === 0) return;
  console.error(
    `This needs ${missing.join(' and ')} on the PATH. Install what is missing and run it again.`,
  );
  process.exit(2);
}
