import { readFile } from 'node:fs/promises';
import { resolve } from 'node:path';
import { InputError, messageOf } from '../core/errors';
import { importIntoProject } from '../core/files/agent-folder';
import { unpackBundle } from '../core/files/bundle';
import type { ImportPlan } from '../core/session/import';
import { protectEvidence } from './evidence-store';
import { asOnlyShim } from './lock';
import { hasCode } from './node-tree';
import type { Project } from './project';

/** Unpacks a bundle into the project, and makes its newest session the current one. */
export async function loadBundle(
  project: Project,
  file: string,
): Promise<{ plans: ImportPlan[]; problems: string[] }> {
  const { tree } = project;
  try {
    const { sessions, problems } = await unpackBundle(await readFile(file));
    const plans: ImportPlan[] = [];
    for (const contents of sessions)
      plans.push(await asOnlyShim(tree, () => importIntoProject(tree, contents, tree.root)));
    await protectEvidence(tree);
    if (plans[0]) project.choose(plans[0].sessionId);
    return { plans, problems };
  } catch (error) {
    const cause = hasCode(error, 'ENOENT', 'EISDIR')
      ? 'There is no such file. Pass the .fixthis.zip that "Export bundle" downloaded.'
      : messageOf(error);
    throw new InputError(`The bundle ${resolve(file)} cannot be loaded. ${cause}`);
  }
}
