import { InputError } from '../../core/errors';
import { followUpChange, sendChanges } from '../../core/handoff/handoffs';
import type { FollowUp } from '../../core/schema/thread';
import { itemsToSend } from '../../core/session/session';
import { counted } from '../../core/text';
import { folder } from '../agent/folder.svelte';
import { saveDraft } from '../annotate/finish.svelte';
import { collectForHandoff } from '../evidence/collect';
import { newId } from '../frame/ids';
import { notices } from '../frame/notices.svelte';
import { asking } from '../frame/question.svelte';
import { attachSources } from '../project/attach';
import { pickProject } from '../project/link';
import { sessions } from '../sessions/sessions.svelte';
import { exportBundle, maySend } from './bundles';

/** True once there is a folder to write to. */
async function offerLink(): Promise<boolean> {
  const canLink = 'showDirectoryPicker' in window;
  const answer = await asking.ask({
    title: 'Where is the agent?',
    message: canLink
      ? 'If it works on this computer, link the project’s folder: requests reach it at once, and its answers show here. Otherwise send it a bundle.'
      : 'This browser cannot write to a project folder. Send the agent a bundle, or open this page in Chrome or Edge.',
    choices: [
      { label: 'Export bundle', answer: 'export' },
      ...(canLink ? [{ label: 'Link project', answer: 'link', kind: 'primary' as const }] : []),
    ],
  });
  if (answer === 'export') await exportBundle();
  if (answer === 'link') await pickProject('readwrite');
  return folder.sharing !== undefined;
}

function assertOwned(): void {
  if (folder.standing !== 'foreign') return;
  throw new InputError(
    'Nothing reached the agent, because the folder’s copy of this session has another owner. Press "Take over" first.',
  );
}

/** Sends what is waiting as a batch, and writes the session into the linked project. */
export async function saveToMcp(): Promise<void> {
  assertOwned();
  if (!folder.sharing && !(await offerLink())) return;
  if (!(await folder.allow())) {
    throw new InputError(
      'The browser may not write to the project folder. Press "Save to MCP" again and allow it, or use "Export bundle".',
    );
  }
  if (!(await saveDraft({ closes: true, collects: true })) || !(await maySend('Reopen and send')))
    return;
  await attachSources();
  const session = sessions.current;
  if (!session) return;
  const { sessionId } = session;
  const count = sessions.locked ? 0 : itemsToSend(session).length;
  if (count > 0) {
    const attempt = await collectForHandoff(session, itemsToSend);
    await sessions.change(
      (latest) => sendChanges(latest, { batchId: newId(), now: Date.now(), attempt }),
      sessionId,
    );
  }
  await folder.share(sessionId);
  assertOwned();
  notices.done(
    count > 0
      ? `Sent ${counted(count, 'request')} to the agent.`
      : 'The project folder is up to date.',
  );
}

/** Gives an item back to the agents, with an answer or a reason. */
export async function sendFollowUp(itemId: string, followUp: FollowUp): Promise<void> {
  await sessions.change((session) => {
    const item = session.items.find((other) => other.itemId === itemId);
    return item
      ? [followUpChange(session, item, followUp, { batchId: newId(), now: Date.now() })]
      : [];
  });
  if (!folder.standing)
    notices.done('Saved. The agent gets it with the next "Save to MCP" or bundle.');
}
