import { bytesOf } from '../../core/files/file-tree';
import { screenPicture } from '../../core/session/layout';
import type { SessionContents } from '../../core/files/read-folder';
import { sendChanges, unresolvedPart } from '../../core/handoff/handoffs';
import { markScreens } from '../../core/handoff/markers';
import { mapConcurrently } from '../../core/queue';
import { withAgentRecords } from '../../core/session/agent-records';
import { isUnresolved } from '../../core/session/session';
import { counted } from '../../core/text';
import { ensureSetting } from '../../storage/settings';
import { shelf } from '../../storage/shelf';
import { saveDraft } from '../annotate/finish.svelte';
import { newId } from '../frame/ids';
import { notices } from '../frame/notices.svelte';
import { asking } from '../frame/question.svelte';
import { StorageError } from '../frame/saving.svelte';
import { keeping } from '../keeping/keeping.svelte';
import { unsavedContents } from '../keeping/rescue';
import { attachSources } from '../project/attach';
import { sessions } from '../sessions/sessions.svelte';
import { download } from './download';
import { drawPins } from './draw';

/** False if the reviewer backed out. */
export async function maySend(label: string): Promise<boolean> {
  const session = sessions.current;
  const unsent = session?.items.filter(isUnresolved).length ?? 0;
  if (session?.status !== 'closed' || unsent === 0) return true;
  const reopens = await asking.ask({
    title: 'This session is closed',
    message: `It has ${counted(unsent, 'unresolved request')}, which no agent can work on while it is.`,
    choices: [
      { label: 'Leave it closed', answer: false },
      { label, answer: true, kind: 'primary' },
    ],
  });
  if (reopens) await sessions.change(() => [{ type: 'web.reopen', payload: {} }]);
  return reopens !== undefined;
}

/** The session with its draft saved and what is waiting sent. Nothing if the reviewer backed out. */
async function sentContents(): Promise<SessionContents | undefined> {
  try {
    if (!(await saveDraft({ closes: true })) || !(await maySend('Reopen and export')))
      return undefined;
    await sessions.saveTyping();
    await attachSources();
    if (!sessions.locked)
      await sessions.change((session) =>
        sendChanges(session, { batchId: newId(), now: Date.now() }),
      );
    return await shelf.load(sessions.current?.sessionId ?? '');
  } catch (error) {
    if (!(error instanceof StorageError || error instanceof DOMException)) throw error;
    return unsavedContents();
  }
}

/** Chromium encodes a page's pictures in the gaps between frames, so one at a time is mostly waiting. */
const PICTURES_AT_ONCE = 8;

export async function exportBundle(): Promise<void> {
  const { bundleName, packBundle } = await import('../../core/files/bundle');
  const contents = await sentContents();
  if (!contents) return;
  const session = withAgentRecords(contents.session, contents.records);

  const pinned = new Map<string, Uint8Array>();
  await mapConcurrently(
    markScreens(unresolvedPart(session)),
    PICTURES_AT_ONCE,
    async ({ screenId, markers }) => {
      const picture = contents.artifacts.get(screenPicture(screenId));
      const drawn = picture && (await drawPins(picture, markers).catch(() => undefined));
      if (drawn) pinned.set(screenId, await bytesOf(drawn));
    },
  );
  const owner = await ensureSetting('databaseId', newId).catch(newId);
  const name = bundleName(session);
  download(
    name,
    new Blob([await packBundle(contents, pinned, owner)], { type: 'application/zip' }),
  );
  notices.done(`Downloaded ${name}. Its handoff.md says how to give it to an agent.`);
  await keeping.noteBundle(session).catch(() => {});
}
