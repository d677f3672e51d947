<script lang="ts">
  import { folder } from './agent/folder.svelte';
  import FolderBanner from './agent/FolderBanner.svelte';
  import { drafts } from './annotate/drafts.svelte';
  import Recovery from './annotate/Recovery.svelte';
  import DropZone from './capture/DropZone.svelte';
  import { phone } from './connect/phone.svelte';
  import Welcome from './connect/Welcome.svelte';
  import Header from './frame/Header.svelte';
  import { route } from './frame/route.svelte';
  import HandoffBar from './handoff/HandoffBar.svelte';
  import Guide from './help/Guide.svelte';
  import Overview from './overview/Overview.svelte';
  import { attention } from './sessions/attention.svelte';
  import { sessions } from './sessions/sessions.svelte';
  import Workbench from './stage/Workbench.svelte';

  const view = $derived.by(() => {
    if (drafts.open) return 'annotate';
    if (drafts.waiting.length > 0) return 'recovery';
    if (route.page !== 'phone') return route.page;
    return phone.connected ? 'preview' : 'welcome';
  });

  const waiting = $derived(attention.here + attention.elsewhere);
  $effect(() => attention.recount());

  let visibility = $state<DocumentVisibilityState>('visible');
  const previewing = $derived(view === 'preview' && visibility === 'visible');
  $effect(() => phone.setPreview(previewing));
</script>

<svelte:head><title>{waiting > 0 ? `(${waiting}) ` : ''}fixthis-web</title></svelte:head>
<svelte:document bind:visibilityState={visibility} />

<div class="review">
  <Header offersCapture={view !== 'welcome'} />
  <div><Guide /><FolderBanner /></div>
  <main>
    {#if view === 'annotate' || view === 'preview'}
      <Workbench />
    {:else if view === 'recovery'}
      <Recovery />
    {:else if view === 'verify'}
      {#await import('./verify/Verify.svelte') then { default: Verify }}<Verify />{/await}
    {:else if view === 'overview'}
      <Overview />
    {:else}
      <Welcome />
    {/if}
  </main>
  {#if view !== 'recovery' && (view === 'preview' || sessions.current || folder.sharing)}
    <HandoffBar items={sessions.current?.items ?? []} />
  {/if}
</div>
<DropZone />

<style>
  .review {
    display: grid;
    grid-template: auto auto minmax(0, 1fr) auto / minmax(0, 1fr);
    min-width: 860px;
    height: 100dvh;
  }
</style>
