<script lang="ts">
  import { messageOf } from '../core/errors';
  import { database } from '../storage/database';
  import { folder } from './agent/folder.svelte';
  import { performForAgent } from './agent/requests.svelte';
  import { drafts } from './annotate/drafts.svelte';
  import { phone } from './connect/phone.svelte';
  import Ask from './frame/Ask.svelte';
  import Centred from './frame/Centred.svelte';
  import Notices from './frame/Notices.svelte';
  import { watchForUpdates } from './frame/updates';
  import { holdTabLock } from './frame/tab-lock';
  import { attempt } from './frame/notices.svelte';
  import { keeping } from './keeping/keeping.svelte';
  import { yieldToUpgrades } from './keeping/rescue';
  import { project } from './project/project.svelte';
  import Review from './Review.svelte';
  import { sessions } from './sessions/sessions.svelte';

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
    watchForUpdates();
    const blocked = setTimeout(() => (tab = 'blocked'), BLOCKED_MS);
    try {
      await database().finally(() => clearTimeout(blocked));
      yieldToUpgrades();
      await Promise.all([sessions.restore(), keeping.restore()]);
      await drafts.restore();
      phone.start();
      tab = 'active';
    } catch (error) {
      return void (tab = { failure: explained(error) });
    }
    folder.perform = performForAgent;
    attempt(() => folder.attach().finally(() => sessions.saveTyping()));
    attempt(() => project.restore());
  }

  const useHere = holdTabLock({
    onWaiting: () => (tab = 'elsewhere'),
    onHeld: () => void start(),
    // A reload ends the worker, which frees the phone for the tab that took over.
    onLost: () => void drafts.flush().finally(() => location.reload()),
  });
</script>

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
