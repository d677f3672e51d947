<script lang="ts">
  import { messageOf } from '../core/errors';
  import { database } from '../storage/database';
  import { demoMemory } from './browser/demo-memory';
  import { dropSecondClick } from './browser/double-click';
  import { keepFocus } from './browser/keep-focus';
  import { holdTabLock } from './browser/tab-lock';
  import Review from './Review.svelte';
  import { createApp, provideApp } from './state/app';
  import { watchForUpdates } from './state/updates';
  import Ask from './ui/Ask.svelte';
  import Centred from './ui/Centred.svelte';
  import Notices from './ui/Notices.svelte';

  const app = provideApp(createApp());
  const { backups, drafts, folder, phone, project, replies, sessions, typing, attempt } = app;

  /** Opening a database waits, with no event, behind an upgrade that some other tab blocks. */
  const BLOCKED_MS = 4000;

  let tab = $state<'starting' | 'elsewhere' | 'blocked' | 'active' | { failure: string }>(
    'starting',
  );

  function explained(error: unknown): string {
    return error instanceof DOMException && error.name === 'VersionError'
      ? 'A newer fixthis-web saved it, and this version leaves it untouched. Update this copy, or go back to the newer one at this address.'
      : `The browser said: ${messageOf(error)} Allow this site to store data, then reload.`;
  }

  async function start(): Promise<void> {
    // A version that cannot read the data needs its successor most.
    watchForUpdates(app);
    const blocked = setTimeout(() => (tab = 'blocked'), BLOCKED_MS);
    try {
      await database().finally(() => clearTimeout(blocked));
      await Promise.all([sessions.restore(), backups.restore(), app.recording.restore()]);
      await Promise.all([drafts.restore(), typing.restore(), replies.restore()]);
      const hasWork = Boolean(sessions.current?.screens.length) && !drafts.unfinished;
      if (hasWork && !demoMemory.read('running')) app.router.startAt('overview');
      attempt(() => phone.start());
      tab = 'active';
    } catch (error) {
      return void (tab = { failure: explained(error) });
    }
    // Only the folder tells whether this page may still change the session.
    attempt(() => folder.attach().finally(() => typing.save()));
    attempt(() => project.restore());
  }

  const takeLock = holdTabLock({
    onWaiting: () => (tab = 'elsewhere'),
    onHeld: () => void start(),
    // A reload ends the worker, which frees the phone for the tab that took over.
    onLost: () => void drafts.flush().finally(() => location.reload()),
  });

  function useHere(): void {
    phone.takeOverDemo();
    takeLock();
  }

  $effect(keepFocus);
</script>

<svelte:window onclickcapture={dropSecondClick} />

{#if tab === 'active'}
  <Review />
{:else if tab === 'elsewhere'}
  <main>
    <Centred>
      <h1>fixthis-web is open in another tab</h1>
      <p class="muted">One tab at a time holds your work and the phone. Both move with you.</p>
      <div><button class="primary" onclick={useHere}>Use here</button></div>
    </Centred>
  </main>
{:else if tab === 'blocked'}
  <main>
    <Centred>
      <h1>Waiting for your saved work</h1>
      <p class="muted">
        Another tab or window of this site holds it during an upgrade. Close that one, and this page
        goes on by itself. Nothing is lost.
      </p>
    </Centred>
  </main>
{:else if tab !== 'starting'}
  <main>
    <Centred>
      <h1>Your saved work cannot be opened</h1>
      <p class="muted">
        {tab.failure}
      </p>
      <div><button class="primary" onclick={() => location.reload()}>Reload</button></div>
    </Centred>
  </main>
{/if}
<Notices />
<Ask />

<style>
  main {
    height: 100dvh;
  }
</style>
