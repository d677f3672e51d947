<script lang="ts">
  import Clock from '@lucide/svelte/icons/clock';
  import { sessionTitle } from '../core/session/wording';
  import Shortcuts from './features/help/Shortcuts.svelte';
  import ProjectButton from './features/project/ProjectButton.svelte';
  import { useApp } from './state/app';
  import NameField from './ui/NameField.svelte';
  import OpenButton from './ui/OpenButton.svelte';

  const { offersCapture }: { offersCapture: boolean } = $props();
  const { attention, drafts, router, sessions, typing } = useApp();

  const PAGES = [
    ['phone', 'Phone'],
    ['overview', 'Overview'],
  ] as const;

  let showsHistory = $state(false);
  const session = $derived(sessions.current);
  const held = $derived(drafts.unfinished ? 'Finish or discard this screen first' : undefined);
</script>

{#snippet count(waiting: number)}
  {#if waiting > 0}<span class="count" aria-hidden="true">{waiting}</span>{/if}
{/snippet}

<header>
  <div class="row">
    <img src="./icon.svg" alt="" width="24" height="24" />
    <h1 class={{ unseen: session }}>fixthis-web</h1>
    {#if session}
      {const closed = $derived(session.status === 'closed')}
      <NameField
        label="Session name"
        value={sessionTitle(session)}
        disabled={sessions.locked}
        ontype={(comment) => typing.type(session.sessionId, { comment })}
      />
      {#if session.simulated}<span class="tag simulated">Simulated</span>{/if}
      {#if closed}<span class="tag">Closed</span>{/if}
    {/if}
  </div>

  <nav class="segments" aria-label="Views" title={held}>
    {#each PAGES as [page, label] (page)}
      <button
        class="quiet"
        aria-current={!held && router.page === page ? 'page' : undefined}
        disabled={drafts.unfinished}
        onclick={() => router.go(page)}
      >
        {label}
        {#if page === 'overview'}{@render count(attention.here)}{/if}
      </button>
    {/each}
  </nav>

  <div class="row end">
    <ProjectButton />
    {#if offersCapture && router.page !== 'verify'}<OpenButton kind="capture" quiet />{/if}
    <OpenButton kind="bundle" quiet />
    <button
      class="quiet"
      disabled={drafts.unfinished}
      title={held ?? 'History'}
      onclick={() => (showsHistory = true)}
    >
      <Clock /><span class="spare">History</span>{@render count(attention.elsewhere)}
    </button>
    <Shortcuts />
  </div>
</header>

{#if showsHistory}
  {#await import('./features/history/History.svelte') then { default: History }}
    <History onclose={() => (showsHistory = false)} />
  {/await}
{/if}

<style>
  header {
    display: grid;
    grid-template-columns: minmax(0, 1fr) auto minmax(max-content, 1fr);
    align-items: center;
    gap: 16px;
    padding: 8px 12px 8px 16px;
    border-bottom: 1px solid var(--line);
    background: var(--panel);
  }

  .count {
    min-width: 18px;
    margin-right: -6px;
    padding: 0 5px;
    border-radius: 9px;
    background: var(--hover);
    color: #fff;
    font-size: 11px;
    line-height: 18px;
  }

  .end {
    gap: 0;
  }

  .end :global(.lucide) {
    color: var(--muted);
  }

  @media (width < 900px) {
    header {
      gap: 6px;
      padding: 5px 6px 5px 10px;
    }

    .end .count {
      position: absolute;
      top: -2px;
      right: 4px;
    }
  }

  @media (width < 640px) {
    header {
      grid-template-columns: minmax(0, 1fr) auto auto;
    }

    nav button {
      padding: 0 9px;
    }

    img:has(+ .unseen),
    .simulated {
      display: none;
    }
  }
</style>
