import { existsSync } from 'node:fs';
import { chmod, mkdir, readdir } from 'node:fs/promises';
import { join } from 'node:path';
import { distinct } from '../core/lists';
import type { Attachment } from '../core/schema/runtime-evidence';
import type { Session } from '../core/schema/session';
import { collectedFile, EVIDENCE_ROOT, evidenceDir, SESSIONS_DIR } from '../core/session/layout';
import type { NodeTree } from './node-tree';

async function restrict(folder: string): Promise<void> {
  await chmod(folder, 0o700);
  for (const entry of await readdir(folder, { withFileTypes: true })) {
    const path = join(folder, entry.name);
    // The page may remove a file meanwhile, and some file systems have no modes.
    await (
      entry.isDirectory() ? restrict(path) : entry.isFile() ? chmod(path, 0o600) : undefined
    )?.catch(() => {});
  }
}

/** Logs are for their owner alone. The page cannot set modes, so their folder is made before it writes any. */
export async function protectEvidence(tree: NodeTree): Promise<void> {
  // Listing refuses a link, which chmod would follow.
  await tree.list(EVIDENCE_ROOT);
  await mkdir(tree.absolute(EVIDENCE_ROOT), { recursive: true, mode: 0o700 });
  await restrict(tree.absolute(EVIDENCE_ROOT));
}

/** Removes the evidence of sessions that are gone. Each owner clears up within its own. */
export async function removeOrphanEvidence(tree: NodeTree): Promise<void> {
  const names = await tree.list(EVIDENCE_ROOT);
  const sessions = new Set(await tree.list(SESSIONS_DIR));
  // Upstream keeps its lock files here.
  for (const name of names)
    if (!sessions.has(name) && !name.startsWith('.')) await tree.remove(evidenceDir(name));
}

/** Says so where a collected file is gone. */
export function checkEvidence(
  tree: NodeTree,
  { sessionId, runtimeEvidence }: Session,
): Attachment[] {
  return runtimeEvidence.map((attachment) => {
    const file = collectedFile(sessionId, attachment);
    if (!file || existsSync(tree.absolute(file.path))) return attachment;
    const status = attachment.status === 'complete' ? 'partial' : attachment.status;
    return {
      ...attachment,
      status,
      warnings: distinct([...attachment.warnings, 'artifact_missing' as const]),
    };
  });
}
