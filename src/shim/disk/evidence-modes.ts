import { chmod, mkdir, readdir } from 'node:fs/promises';
import { join } from 'node:path';
import { EVIDENCE_ROOT } from '../../core/session/layout';
import type { NodeTree } from './node-tree';

async function restrict(folder: string): Promise<void> {
  await chmod(folder, 0o700);
  for (const entry of await readdir(folder, { withFileTypes: true })) {
    const path = join(folder, entry.name);
    // The page may remove a file meanwhile, and some file systems have no modes.
    if (entry.isDirectory()) await restrict(path).catch(() => {});
    if (entry.isFile()) await chmod(path, 0o600).catch(() => {});
  }
}

/** Logs are for their owner alone. The page cannot set modes, so their folder is made before it writes any. */
export async function protectEvidence(tree: NodeTree): Promise<void> {
  // Listing refuses a link, which chmod would follow.
  await tree.list(EVIDENCE_ROOT);
  await mkdir(tree.absolute(EVIDENCE_ROOT), { recursive: true, mode: 0o700 });
  await restrict(tree.absolute(EVIDENCE_ROOT));
}
