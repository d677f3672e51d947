import { statSync } from 'node:fs';
import { resolve } from 'node:path';
import { setTimeout as pause } from 'node:timers/promises';
import { InputError } from '../../core/errors';
import { unpackBundle, unpackFolder } from '../../core/files/bundle';
import { BUNDLE_LIMITS } from '../../core/limits';
import type { Imported } from '../../core/files/combine';
import { Project, type AgentPorts } from '../../workflows/agent/project';
import { importSessions } from '../../workflows/agent/sessions';
import { readWithin } from './bounded-read';
import { explain, hasCode } from './disk-errors';
import { protectEvidence } from './evidence-modes';
import { withLock } from './lock';
import { NodeTree } from './node-tree';
import { ProjectSource } from './project-source';
import { serverProcess } from './server-process';
import { sourceTree } from './source-tree';

export function openProject(root: string, onlyPackage?: string): Project {
  const tree = new NodeTree(root);
  const ports: AgentPorts = {
    tree,
    source: new ProjectSource(root),
    clock: { now: Date.now, uptime: () => performance.now(), pause },
    process: serverProcess(),
    newId: () => crypto.randomUUID(),
    withLock: (work) => withLock(tree, work),
    protectEvidence: () => protectEvidence(tree),
  };
  return new Project(ports, onlyPackage);
}

/** Unpacks a bundle, zipped or not, into the project. `plan` is that of its newest session. */
export async function loadBundle(
  project: Project,
  file: string,
): Promise<{ plan?: Imported; problems: string[] }> {
  try {
    const { sessions, problems } = statSync(file).isDirectory()
      ? await unpackFolder(sourceTree(file))
      : await unpackBundle(readWithin(file, BUNDLE_LIMITS.packed));
    return { plan: await importSessions(project, sessions), problems };
  } catch (error) {
    const cause = hasCode(error, 'ENOENT')
      ? 'There is no such file. Pass the .fixthis.zip that "Export bundle" downloaded, or the folder that it unzips to.'
      : explain(error);
    throw new InputError(`The bundle ${resolve(file)} cannot be loaded. ${cause}`);
  }
}
