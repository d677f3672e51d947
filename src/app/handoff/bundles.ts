import { screenPicture } from '../../core/files/layout';
import { sendChanges, unresolvedPart } from '../../core/handoff/handoffs';
import { markScreens } from '../../core/handoff/markers';
import { itemsToSend } from '../../core/session/session';
import { counted } from '../../core/text';
import { loadArtifact } from '../../storage/sessions';
import { ensureSetting } from '../../storage/settings';
import { shelf } from '../../storage/shelf';
import { saveDraft } from '../annotate/finish.svelte';
import { newId } from '../frame/ids';
import { notices } from '../frame/notices.svelte';
import { asking } from '../frame/question.svelte';
import { attachSources } from '../project/attach';
import { sessions } from '../sessions/sessions.svelte';
import { download } from './download';
import { drawPins } from './draw';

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
