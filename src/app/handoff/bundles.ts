import { InputError, messageOf } from '../../core/errors';
import { screenPicture } from '../../core/files/layout';
import { sendChanges, unresolvedPart } from '../../core/handoff/handoffs';
import { markScreens } from '../../core/handoff/markers';
import type { ImportPlan } from '../../core/session/import';
import { importToShelf } from '../../core/session/intake';
import { itemsToSend } from '../../core/session/session';
import { counted } from '../../core/text';
import { loadArtifact } from '../../storage/sessions';
import { ensureSetting } from '../../storage/settings';
import { shelf } from '../../storage/shelf';
import { drafts } from '../annotate/drafts.svelte';
import { saveDraft } from '../annotate/finish.svelte';
import { newId } from '../frame/ids';
import { notices } from '../frame/notices.svelte';
import { asking } from '../frame/question.svelte';
import { attachSources } from '../project/attach';
import { openSession } from '../sessions/open';
import { sessions } from '../sessions/sessions.svelte';
import { download } from './download';
import { drawPins } from './draw';

const IMPORTED: Record<ImportPlan['outcome'], string> = {
  added: 'Imported the session.',
  'fast-forwarded': 'Brought the session up to date.',
  unchanged: 'This browser has all of these requests already. Any outcomes were added.',
  copied: 'This session was also changed here, so the bundle was imported as a separate copy.',
};

/** An agent sees only what was sent, and a closed session can send nothing. */
export async function maySend(label: string): Promise<boolean> {
  const session = sessions.current;
  const unsent = session ? itemsToSend(session).length : 0;
  if (session?.status !== 'closed' || unsent === 0) return true;
  const reopens = await asking.ask({
    title: 'This session is closed',
    message: `It has ${counted(unsent, 'unsent request')}, which an agent would not see.`,
    choices: [{ label, answer: true, kind: 'primary' }],
  });
  if (reopens) await sessions.change(() => [{ type: 'web.reopen', payload: {} }]);
  return reopens ?? false;
}

/** Sends what is waiting as a batch, and downloads the whole session. */
export async function exportBundle(): Promise<void> {
  const { bundleName, packBundle } = await import('../../core/files/bundle');
  if (!(await saveDraft({ closes: true }))) return;
  if (!(await maySend('Reopen and export'))) return;
  await attachSources();
  if (!sessions.locked)
    await sessions.change((session) => sendChanges(session, { batchId: newId(), now: Date.now() }));
  const session = sessions.current;
  const contents = session && (await shelf.load(session.sessionId));
  if (!session || !contents) return;

  const pinned = new Map<string, Uint8Array>();
  for (const { screenId, markers } of markScreens(unresolvedPart(session))) {
    const picture = await loadArtifact(session.sessionId, screenPicture(screenId));
    const drawn = picture && (await drawPins(picture, markers));
    if (drawn) pinned.set(screenId, new Uint8Array(await drawn.arrayBuffer()));
  }
  const owner = await ensureSetting('databaseId', newId);
  const name = bundleName(session);
  download(
    name,
    new Blob([await packBundle(contents, pinned, owner)], { type: 'application/zip' }),
  );
  notices.done(`Downloaded ${name}. Its handoff.md says how to give it to an agent.`);
}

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
