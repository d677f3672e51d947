import { registerSW } from 'virtual:pwa-register';
import { onUpgradeElsewhere } from '../../storage/database';
import type { App } from './app';

/** Caches the app for offline use. A newer version waits until the reviewer takes it. */
export function watchForUpdates({ drafts, typing, sessions, saving, notices }: App): void {
  const storeAll = (): Promise<unknown> => Promise.all([drafts.flush(), typing.save()]);
  const update = registerSW({
    onNeedRefresh() {
      notices.offer('A new version of fixthis-web is ready.', 'Update', async () => {
        await storeAll();
        if (saving.status === 'failed')
          throw new Error(
            'Some of your work is not saved, and an update would lose it. Press "Export bundle" first, then reload.',
          );
        navigator.serviceWorker.addEventListener('controllerchange', () => location.reload());
        await update();
      });
    },
  });

  // Without the offline cache, a part that is loaded on demand needs the server, at this version.
  addEventListener('vite:preloadError', () => {
    notices.offer(
      'A part of this page could not be loaded. Your work is kept. Check that fixthis-web is still running or that you are online, then reload.',
      'Reload',
      () => storeAll().then(() => location.reload()),
    );
  });

  // A newer version cannot upgrade the database until this page closes it.
  onUpgradeElsewhere(async () => {
    await storeAll();
    await sessions.keepInMemory();
    notices.offer(
      'A newer fixthis-web is taking over this browser’s saved work, so this page can save no more. "Export bundle" still works. Reload to go on.',
      'Reload',
      async () => location.reload(),
    );
  });
}
