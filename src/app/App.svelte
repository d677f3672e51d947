<script lang="ts">
  import { messageOf } from '../core/errors';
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
  import { project } from './project/project.svelte';
  import Review from './Review.svelte';
  import { sessions } from './sessions/sessions.svelte';

  let tab = $state<'starting' | 'elsewhere' | 'active' | { failure: string }>('starting');

  async function start(): Promise<void> {
    try {
      await sessions.restore();
      folder.perform = performForAgent;
      await folder.attach();
      await sessions.saveTyping();
      await drafts.restore();
      phone.start();
      attempt(() => project.restore());
      watchForUpdates();
      tab = 'active';
    } catch (error) {
      tab = { failure: messageOf(error) };
    }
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
{:else if tab !== 'starting'}
  <main>
    <Centred>
      <h1>Your saved work cannot be opened</h1>
      <p class="muted">
        The browser said: {tab.failure} Allow this site to store data, then reload.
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
