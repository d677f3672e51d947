import { SHIM_OWNER } from '../../core/schema/web';
import { folder } from '../agent/folder.svelte';
import { drafts } from '../annotate/drafts.svelte';
import { route } from '../frame/route.svelte';
import { sessions } from './sessions.svelte';

/** With no id, the next capture starts a new session. */
export async function openSession(sessionId?: string): Promise<void> {
  await sessions.show(sessionId);
  await drafts.restore();
  route.page = sessions.current?.screens.length ? 'overview' : 'phone';
}

/** Opens a session of the linked folder. One that an agent made empty is there to be filled. */
export async function openFromFolder(sessionId: string): Promise<boolean> {
  if (!(await folder.load(sessionId))) return false;
  const empty = (await sessions.read(sessionId))?.screens.length === 0;
  if (
    empty &&
    folder.state?.access === 'write' &&
    (await folder.worker.ownerOf(sessionId)) === SHIM_OWNER
  )
    await folder.takeOver(sessionId);
  await openSession(sessionId);
  return true;
}
