import { registerSW } from 'virtual:pwa-register';
import { drafts } from '../annotate/drafts.svelte';
import { sessions } from '../sessions/sessions.svelte';
import { notices } from './notices.svelte';
import { saving } from './saving.svelte';

/** Caches the app for offline use. A newer version waits until the reviewer takes it. */
export function watchForUpdates(): void {
  const update = registerSW({
    onNeedRefresh() {
      notices.offer('A new version of fixthis-web is ready.', 'Update', async () => {
        await Promise.all([drafts.flush(), sessions.saveTyping()]);
        if (saving.label === 'Not saved')
          throw new Error(
            'Some of your work is not saved, and an update would lose it. Press "Export bundle" first, then reload.',
          );
        navigator.serviceWorker.addEventListener('controllerchange', () => location.reload());
        await update();
      });
    },
  });
}
