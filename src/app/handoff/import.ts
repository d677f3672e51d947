import { InputError, messageOf } from '../../core/errors';
import type { ImportPlan } from '../../core/session/import';
import { importToShelf } from '../../core/session/intake';
import { shelf } from '../../storage/shelf';
import { drafts } from '../annotate/drafts.svelte';
import { notices } from '../frame/notices.svelte';
import { openSession } from '../sessions/open';
import { sessions } from '../sessions/sessions.svelte';

const IMPORTED: Record<ImportPlan['outcome'], string> = {
  added: 'Imported the session.',
  'fast-forwarded': 'Brought the session up to date.',
  unchanged: 'This browser has all of these requests already. Any outcomes were added.',
  copied: 'This session was also changed here, so the bundle was imported as a separate copy.',
};

export async function importBundle(file: File): Promise<void> {
  if (drafts.unfinished) {
    throw new InputError(`Finish or discard this screen, then import ${file.name} again.`);
  }
  const { unpackBundle } = await import('../../core/files/bundle');
  const plans: ImportPlan[] = [];
  try {
    const unpacked = await unpackBundle(new Uint8Array(await file.arrayBuffer()));
    for (const contents of unpacked.sessions)
      plans.push(await sessions.takeIn(() => importToShelf(shelf, contents)));
    const [problem, ...more] = unpacked.problems;
    if (problem)
      notices.problem(`${file.name}: ${problem}${more.length ? ` (and ${more.length} more)` : ''}`);
  } catch (error) {
    notices.problem(
      `${file.name} was not imported${plans.length ? ' whole' : ''}. ${messageOf(error)}`,
    );
  }
  const [plan] = plans;
  if (!plan) return;
  await openSession(plan.sessionId);
  notices.done(IMPORTED[plan.outcome]);
}
