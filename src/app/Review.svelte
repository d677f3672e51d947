<script lang="ts">
  import { untrack } from 'svelte';
  import { attachSources } from '../workflows/page/sources';
  import { focusSoon } from './browser/focus';
  import AgentButton from './features/agent/AgentButton.svelte';
  import FolderBanner from './features/agent/FolderBanner.svelte';
  import Recovery from './features/annotate/Recovery.svelte';
  import LivePhone from './features/connect/LivePhone.svelte';
  import ReplayBanner from './features/connect/ReplayBanner.svelte';
  import Welcome from './features/connect/Welcome.svelte';
  import HandoffBar from './features/handoff/HandoffBar.svelte';
  import Guide from './features/help/Guide.svelte';
  import Overview from './features/overview/Overview.svelte';
  import Header from './Header.svelte';
  import { useApp } from './state/app';
  import DropZone from './ui/DropZone.svelte';
  import Workbench from './Workbench.svelte';

  const app = useApp();
  const { attention, drafts, folder, phone, project, router, sessions, sharing, attempt } = app;
  const { recorder, recording } = app;

  const view = $derived.by(() => {
    if (drafts.open) return 'annotate';
    if (drafts.waiting.length > 0) return 'recovery';
    if (router.page !== 'phone') return router.page;
    return phone.connected ? 'preview' : 'welcome';
  });

  const waiting = $derived(attention.here + attention.elsewhere);
  $effect(() => attention.recount());
  $effect(() => folder.follow());

  // An agent may have edited the source by the time that its outcome is read.
  const overview = $derived(view === 'overview');
  $effect(() => {
    void attention.here;
    if (overview) untrack(() => attempt(() => project.refresh()));
  });

  const sessionId = $derived(sessions.current?.sessionId);
  $effect(() => {
    const id = sessionId;
    if (project.revision > 0) untrack(() => attempt(() => attachSources(app, id)));
  });

  // The button that ended a draft goes with it, and must not take the focus along.
  const annotating = $derived(view === 'annotate');
  $effect(() => {
    if (annotating) return () => focusSoon('main .primary, main button[aria-pressed]');
  });

  let visibility = $state<DocumentVisibilityState>('visible');
  // Recapture takes what the phone shows, so the reviewer sees it and can go to the right screen.
  const showsPhone = $derived(
    view === 'recovery' && phone.connected && drafts.waiting[0]?.context.deviceSerial !== undefined,
  );
  const previewing = $derived((view === 'preview' || showsPhone) && visibility === 'visible');
  $effect(() => phone.setPreview(previewing));

  $effect(() => recorder.follow(recording.enabled));
  const pictured = $derived(phone.size !== undefined);
  $effect(() => {
    if (pictured) untrack(() => recorder.look());
  });
</script>

<svelte:head><title>{waiting > 0 ? `(${waiting}) ` : ''}fixthis-web</title></svelte:head>
<svelte:document bind:visibilityState={visibility} />

<div class="review">
  <Header offersCapture={view !== 'welcome'} />
  <div><Guide /><FolderBanner /><ReplayBanner /></div>
  <main>
    {#if view === 'annotate' || view === 'preview'}
      <Workbench />
    {:else if view === 'recovery'}
      <div class={['recovery', { showsPhone }]}>
        <Recovery />
        {#if showsPhone}<LivePhone />{/if}
      </div>
    {:else if view === 'verify'}
      {#await import('./features/verify/Verify.svelte') then { default: Verify }}<Verify />{/await}
    {:else if view === 'overview'}
      {#key sessions.current?.sessionId}<Overview />{/key}
    {:else}
      <Welcome />
    {/if}
  </main>
  {#if view !== 'recovery' && (view === 'preview' || sessions.current || sharing.agreed)}
    <HandoffBar><AgentButton /></HandoffBar>
  {/if}
</div>
<DropZone />
{#if app.attaching.viewing}
  {const viewing = app.attaching.viewing}
  {#await import('./ui/item/PictureViewer.svelte') then { default: PictureViewer }}
    <PictureViewer {...viewing} />
  {/await}
{/if}

<style>
  .review {
    display: grid;
    grid-template: auto auto minmax(0, 1fr) auto / minmax(0, 1fr);
    min-width: 860px;
    height: 100dvh;
  }

  .recovery {
    display: grid;
    grid-template-rows: minmax(0, 1fr);
    height: 100%;
  }

  .showsPhone {
    grid-template-columns: minmax(560px, 1fr) minmax(0, 1fr);
  }
</style>
