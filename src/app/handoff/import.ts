import { InputError, messageOf } from '../../core/errors';
import type { Unpacked } from '../../core/files/bundle';
import { BUNDLE_LIMITS, checkLimit } from '../../core/limits';
import { withAgentRecords } from '../../core/session/agent-records';
import type { ImportPlan } from '../../core/session/import';
import { importSession } from '../../core/files/intake';
import type { ProjectFolder } from '../../storage/project-folder';
import { shelf } from '../../storage/shelf';
import { drafts } from '../annotate/drafts.svelte';
import { notices } from '../frame/notices.svelte';
import { keeping } from '../keeping/keeping.svelte';
import { openSession } from '../sessions/open';
import { sessions } from '../sessions/sessions.svelte';

const IMPORTED: Record<ImportPlan['outcome'], string> = {
  added: 'Imported the session.',
  'fast-forwarded': 'Brought the session up to date.',
  unchanged: 'This browser has all of these requests already. Any outcomes were added.',
  copied: 'This session was also changed here, so the bundle was imported as a separate copy.',
};

async function importFrom(name: string, unpack: () => Promise<Unpacked>): Promise<void> {
  if (drafts.unfinished) {
    throw new InputError(`Finish or discard this screen, then import ${name} again.`);
  }
  const plans: ImportPlan[] = [];
  try {
    const unpacked = await unpack();
    for (const contents of unpacked.sessions) {
      plans.push(await sessions.takeIn(() => importSession(shelf, contents)));
      await keeping.noteBundle(withAgentRecords(contents.session, contents.records));
    }
    const [problem, ...more] = unpacked.problems;
    if (problem)
      notices.problem(`${name}: ${problem}${more.length ? ` (and ${more.length} more)` : ''}`);
  } catch (error) {
    notices.problem(`${name} was not imported${plans.length ? ' whole' : ''}. ${messageOf(error)}`);
  }
  const [plan] = plans;
  if (!plan) return;
  await openSession(plan.sessionId);
  notices.done(IMPORTED[plan.outcome]);
}

export function importBundle(file: File): Promise<void> {
  return importFrom(file.name, async () => {
    checkLimit(file.size, BUNDLE_LIMITS.packed);
    const { unpackBundle } = await import('../../core/files/bundle');
    return unpackBundle(new Uint8Array(await file.arrayBuffer()));
  });
}

/** Imports a bundle that was unzipped, as Safari does to every download. */
export function importFolder(name: string, folder: ProjectFolder): Promise<void> {
  return importFrom(name, async () => {
    const { unpackFolder } = await import('../../core/files/bundle');
    const { projectTree } = await import('../../storage/project-folder');
    return unpackFolder(projectTree(folder));
  });
}
