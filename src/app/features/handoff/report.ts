import { picturesOf } from '../../../core/picture/attached';
import { attachedPicture, fileStem, screenPicture } from '../../../core/session/layout';
import { prepareHandoff } from '../../../workflows/page/send';
import { download } from '../../browser/download';
import type { App } from '../../state/app';

function base64Of(blob: Blob): Promise<string> {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(String(reader.result).replace(/^[^,]*,/, ''));
    reader.onerror = () => reject(reader.error as Error);
    reader.readAsDataURL(blob);
  });
}

export async function exportReport(app: App, sessionId: string): Promise<void> {
  const { sessions, notices } = app;
  const { reportParts, reportScreens } = await import('../../../core/handoff/report');
  const session = await prepareHandoff(app, sessionId, 'keep');
  if (!session) return;
  const pictures = new Map<string, string>();
  for (const { screenId } of reportScreens(session)) {
    const picture = await sessions.artifact(session.sessionId, screenPicture(screenId));
    if (picture) pictures.set(screenId, await base64Of(picture));
  }
  for (const attached of session.items.flatMap(picturesOf)) {
    const picture = await sessions.artifact(session.sessionId, attachedPicture(attached));
    if (picture) pictures.set(attached.pictureId, await base64Of(picture));
  }
  const name = `${fileStem(session)}-report.html`;
  download(
    name,
    new Blob(
      reportParts(
        session,
        pictures,
        new Date().toLocaleDateString(undefined, { dateStyle: 'long' }),
      ),
      { type: 'text/html' },
    ),
  );
  notices.done(`Downloaded ${name}. It opens in any browser.`);
}
