import { statSync } from 'node:fs';
import { resolve } from 'node:path';
import { InputError, messageOf } from '../core/errors';
import { importIntoProject } from '../core/files/agent-folder';
import { unpackBundle, unpackFolder } from '../core/files/bundle';
import { BUNDLE_LIMITS } from '../core/limits';
import type { ImportPlan } from '../core/session/import';
import { readWithin } from './bounded-read';
import { protectEvidence } from './evidence-store';
import { asOnlyShim } from './lock';
import { hasCode } from './node-tree';
import type { Project } from './project';
import { sourceTree } from './source-tree';

/** Unpacks a bundle, zipped or not, into the project, and makes its newest session the current one. */
export async function loadBundle(
  project: Project,
  file: string,
): Promise<{ plans: ImportPlan[]; problems: string[] }> {
  const { tree } = project;
  try {
    const { sessions, problems } = statSync(file).isDirectory()
      ? await unpackFolder(sourceTree(file))
      : await unpackBundle(readWithin(file, BUNDLE_LIMITS.packed));
    const plans: ImportPlan[] = [];
    for (const contents of sessions)
      plans.push(await asOnlyShim(tree, () => importIntoProject(tree, contents, tree.root)));
    await protectEvidence(tree);
    if (plans[0]) project.choose(plans[0].sessionId);
    return { plans, problems };
  } catch (error) {
    const cause = hasCode(error, 'ENOENT')
      ? 'There is no such file. Pass the .fixthis.zip that "Export bundle" downloaded, or the folder that it unzips to.'
      : messageOf(error);
    throw new InputError(`The bundle ${resolve(file)} cannot be loaded. ${cause}`);
  }
}
