import { writeFile } from 'node:fs/promises';
import { resolve } from 'node:path';
import { InputError, messageOf } from '../core/errors';
import { packBundle } from '../core/files/bundle';
import { readContents } from '../core/files/read-folder';
import { compactMarkdown } from '../core/handoff/compact';
import { unresolvedPart } from '../core/handoff/handoffs';
import { fileStem } from '../core/session/layout';
import { loadBundle } from './bundle-files';
import { readArguments, readFlags, TEXT } from './flags';
import { Project } from './project';
import { projectRoot } from './source-tree';

const SESSION_FLAGS = { 'project-dir': TEXT, session: TEXT };

function projectOf(directory = '.'): Project {
  return new Project(projectRoot(directory, '--project-dir'));
}

/** Writes a session, with the agents' outcomes, as a bundle for its reviewer. */
export async function exportBundle(args: string[]): Promise<void> {
  const flags = readFlags(args, { ...SESSION_FLAGS, out: TEXT });
  const project = projectOf(flags['project-dir']);
  const folder = await project.folder(flags.session);
  const contents = await readContents(project.tree, folder);
  for (const problem of folder.problems) console.error(problem);
  // The reviewer's own bundle is likely to lie here under the plain name.
  const file = resolve(flags.out ?? `${fileStem(folder.session)}-outcomes.fixthis.zip`);
  await writeFile(file, await packBundle(contents, new Map(), folder.owner)).catch(
    (error: unknown) => {
      throw new InputError(
        `${file} cannot be written (${messageOf(error)}). Pass another path as --out.`,
      );
    },
  );
  console.log(file);
}

/** Prints the open requests. A bundle is unpacked first, so that the paths of its pictures work. */
export async function printHandoff(args: string[]): Promise<void> {
  const {
    values: flags,
    positionals: [bundle],
  } = readArguments(args, SESSION_FLAGS, 1);
  const project = projectOf(flags['project-dir']);
  const { plans = [], problems = [] } =
    bundle === undefined ? {} : await loadBundle(project, bundle);
  for (const problem of problems) console.error(problem);
  const session = await project.presented(
    unresolvedPart(await project.session(flags.session ?? plans[0]?.sessionId)),
  );
  // Comments and labels must not reach the terminal as control codes.
  process.stdout.write(compactMarkdown(session, { mcp: false }).replace(/[^\P{Cc}\n\t]/gu, ' '));
}
