import { InputError } from '../../../core/errors';
import { counted } from '../../../core/text';
import { databaseId } from '../../../storage/settings';
import { exportBundle, sendToAgent } from '../../../workflows/page/send';
import { download } from '../../browser/download';
import type { App } from '../../state/app';
import { pickProject } from '../../state/link-project';

export async function downloadBundle(app: App, sessionId: string): Promise<void> {
  const { newId } = app.clock;
  const bundle = await exportBundle(app, sessionId, await databaseId(newId).catch(newId));
  if (!bundle) return;
  download(bundle.name, bundle);
  app.notices.done(`Downloaded ${bundle.name}. Its handoff.md says how to give it to an agent.`);
}

/** True once there is a folder to write to. */
async function offerLink(app: App, sessionId: string): Promise<boolean> {
  const canLink = 'showDirectoryPicker' in window;
  const answer = await app.questions.ask({
    title: 'Where is the agent?',
    message: canLink
      ? 'If it works on this computer, link the project’s folder: requests reach it at once, and its answers show here. Otherwise send it a bundle.'
      : 'This browser cannot write to a project folder. Send the agent a bundle, or open this page in Chrome or Edge.',
    choices: [
      { label: 'Export bundle', answer: 'export' },
      ...(canLink ? [{ label: 'Link project', answer: 'link', kind: 'primary' as const }] : []),
    ],
  });
  if (answer === 'export') await downloadBundle(app, sessionId);
  if (answer === 'link') await pickProject(app, 'readwrite');
  return app.sharing.agreed !== undefined;
}

export async function sendRequests(app: App, sessionId: string): Promise<void> {
  const { folder, notices, sharing } = app;
  const checkOwned = (): void => {
    if (sharing.ownershipOf(sessionId) !== 'foreign') return;
    throw new InputError(
      'Nothing reached the agent, because the folder’s copy of this session has another owner. Press "Take over" first.',
    );
  };
  checkOwned();
  if (!sharing.agreed && !(await offerLink(app, sessionId))) return;
  if (!(await folder.allow())) {
    throw new InputError(
      'The browser may not write to the project folder. Press "Send to agent" again and allow it, or use "Export bundle".',
    );
  }
  const sent = await sendToAgent(app, sessionId);
  if (sent === undefined) return;
  checkOwned();
  notices.done(
    sent > 0
      ? `Sent ${counted(sent, 'request')} to the agent.`
      : 'The project folder is up to date.',
  );
}
