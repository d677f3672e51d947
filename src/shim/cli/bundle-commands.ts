import { resolve } from 'node:path';
import { InputError, messageOf } from '../../core/errors';
import { packBundle } from '../../core/files/bundle';
import { readContents } from '../../core/files/read-folder';
import { compactMarkdown } from '../../core/handoff/compact';
import { unresolvedPart } from '../../core/handoff/handoffs';
import { fileStem } from '../../core/session/layout';
import { diskProblem } from '../disk/disk-errors';
import { loadBundle, openProject } from '../disk/project';
import { replaceFile } from '../disk/replace-file';
import { projectRoot } from '../disk/source-tree';

interface SessionFlags {
  projectDir?: string;
  session?: string;
}

/** Writes a session, with the agents' outcomes, as a bundle for its reviewer. */
export async function exportBundle(flags: SessionFlags & { out?: string }): Promise<void> {
  const project = openProject(projectRoot(flags.projectDir));
  const folder = await project.folder(flags.session);
  const contents = await readContents(project.ports.tree, folder);
  for (const problem of folder.problems) console.error(problem);
  const warn = ({ message }: Error): void =>
    console.error(`The bundle is too large to import. ${message}`);
  // The reviewer's own bundle is likely to lie here under the plain name.
  const file = resolve(flags.out ?? `${fileStem(folder.session)}-outcomes.fixthis.zip`);
  await replaceFile(file, await packBundle(contents, new Map(), folder.owner, warn)).catch(
    (error: unknown) => {
      const cause = diskProblem(error) ?? `${messageOf(error)}. Pass another path as --out.`;
      throw new InputError(`${file} cannot be written. ${cause}`);
    },
  );
  console.log(file);
}

/** Prints the open requests. A bundle is unpacked first, so that the paths of its pictures work. */
export async function printHandoff(bundle: string | undefined, flags: SessionFlags): Promise<void> {
  const project = openProject(projectRoot(flags.projectDir));
  const { plan, problems = [] } = bundle === undefined ? {} : await loadBundle(project, bundle);
  for (const problem of problems) console.error(problem);
  const stored = await project.session(flags.session ?? plan?.sessionId);
  const session = await project.forAgent(unresolvedPart(stored));
  // Comments and labels must not reach the terminal as control codes.
  process.stdout.write(compactMarkdown(session, { mcp: false }).replace(/[^\P{Cc}\n\t]/gu, ' '));
}
