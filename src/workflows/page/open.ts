import { InputError, messageOf } from '../../core/errors';
import type { Unpacked } from '../../core/files/bundle';
import { bytesOf } from '../../core/files/file-tree';
import { BUNDLE_LIMITS, checkLimit } from '../../core/limits';
import { pairFiles } from '../../core/screen/opened-files';
import { withAgentRecords } from '../../core/session/agent-records';
import type { Imported } from '../../core/files/combine';
import { importSession } from '../../core/files/intake';
import type { SessionContents } from '../../core/files/read-folder';
import type { SourceTree } from '../../core/source/index/walk';
import { askAboutDeletions, tellArrivals } from './merge';
import type { Ports } from './ports';

const PROBLEMS_SHOWN = 3;

/** With no id, the next capture starts a new session. */
export async function openSession(
  { sessions, drafts, typing, router }: Ports,
  sessionId?: string,
): Promise<void> {
  await typing.save();
  await sessions.show(sessionId);
  await drafts.restore();
  router.go(sessions.current?.screens.length ? 'overview' : 'phone');
}

export async function openFromFolder(ports: Ports, sessionId: string): Promise<boolean> {
  const found = await ports.folder.load(sessionId);
  if (found) await openSession(ports, sessionId);
  return found;
}

async function importFrom(
  ports: Ports,
  name: string,
  unpack: () => Promise<Unpacked>,
): Promise<void> {
  const { sessions, drafts, typing, backups, notices } = ports;
  const busy = new InputError(`Finish or discard this screen, then import ${name} again.`);
  if (drafts.unfinished) throw busy;
  const plans: { imported: Imported; contents: SessionContents }[] = [];
  try {
    const unpacked = await unpack();
    await typing.save();
    for (const contents of unpacked.sessions) {
      const choices = await askAboutDeletions(ports, contents, 'the bundle');
      if (!choices) continue;
      // A large bundle takes long enough to unpack for the reviewer to begin a screen.
      if (drafts.unfinished) throw busy;
      const imported = await sessions.takeIn((store) => importSession(store, contents, choices));
      plans.push({ imported, contents });
      await backups.noteBundle(withAgentRecords(contents.session, contents.records));
    }
    const [problem, ...more] = unpacked.problems;
    if (problem)
      notices.problem(
        `${name}: ${problem}${more.length ? ` (and ${more.length} more)` : ''}`,
        'file',
      );
  } catch (error) {
    notices.problem(
      `${name} was not imported${plans.length ? ' whole' : ''}. ${messageOf(error)}`,
      'file',
    );
  }
  const [plan] = plans;
  if (!plan) return;
  if (!drafts.unfinished) await openSession(ports, plan.imported.sessionId);
  for (const { imported, contents } of plans) tellArrivals(ports, imported, contents, 'the bundle');
}

export function importBundle(ports: Ports, file: File): Promise<void> {
  return importFrom(ports, file.name, async () => {
    checkLimit(file.size, BUNDLE_LIMITS.packed);
    const { unpackBundle } = await import('../../core/files/bundle');
    return unpackBundle(await bytesOf(file));
  });
}

/** Imports a bundle that was unzipped, as Safari does to every download. */
export function importFolder(ports: Ports, name: string, folder: SourceTree): Promise<void> {
  return importFrom(ports, name, async () => {
    const { unpackFolder } = await import('../../core/files/bundle');
    return unpackFolder(folder);
  });
}

/** Opens what was picked, dropped or pasted. One bad file stops no other. */
export async function openFiles(
  ports: Ports,
  files: File[],
  openCapture: (picture: File, dump?: File) => Promise<void>,
): Promise<void> {
  const bundles = files.filter((file) => /\.zip$/i.test(file.name));
  const { pairs, problems } = pairFiles(files.filter((file) => !bundles.includes(file)));
  const note = (error: unknown): unknown => problems.push(messageOf(error));
  for (const bundle of bundles) await importBundle(ports, bundle).catch(note);
  for (const { picture, dump } of pairs) await openCapture(picture, dump).catch(note);

  const more = problems.splice(PROBLEMS_SHOWN).length;
  if (more > 0) problems.push(`${more} more of the files were left out.`);
  if (problems.length > 0) ports.notices.problem(problems.join('\n'), 'file');
}
