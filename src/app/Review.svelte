<script lang="ts">
  import { untrack } from 'svelte';
  import { attachSources } from '../workflows/page/sources';
  import { focusSoon } from './browser/focus';
  import FolderBanner from './features/agent/FolderBanner.svelte';
  import Welcome from './features/connect/Welcome.svelte';
  import Header from './Header.svelte';
  import { useApp } from './state/app';
  import DropZone from './ui/DropZone.svelte';

  const app = useApp();
  const { attention, drafts, folder, phone, project, router, sessions, sharing, attempt } = app;
  const { notices, recorder, recording } = app;

  const view = $derived.by(() => {
    if (drafts.open) return 'annotate';
    if (drafts.waiting.length > 0) return 'recovery';
    if (router.page !== 'phone') return router.page;
    return phone.connected ? 'preview' : 'welcome';
  });

  let views = $state.raw<typeof import('./working-views')>();
  /** A file is being dragged in, or chosen. */
  let expectsFile = $state(false);
  const needsViews = $derived(
    view !== 'welcome' ||
      expectsFile ||
      phone.changes.elsewhere ||
      phone.link.devices.length > 0 ||
      Boolean(sessions.current ?? sharing.agreed),
  );
  $effect(() => {
    // A failure to load is reported by watchForUpdates.
    if (needsViews)
      import('./working-views').then(
        (loaded) => (views = loaded),
        () => {},
      );
  });

  // With saved work the page starts in Overview, unless a phone turns out to be there.
  $effect(() => {
    const found = phone.starting && phone.link.devices.length > 0;
    if (found) untrack(() => router.startAt('phone'));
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

  $effect(() => {
    if (sessionId) return () => untrack(() => notices.leaveSession());
  });

  // The button that ended a draft goes with it, and must not take the focus along.
  const annotating = $derived(view === 'annotate');
  $effect(() => {
    if (annotating) return () => focusSoon('main .primary');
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
<svelte:document
  bind:visibilityState={visibility}
  ondragenter={() => (expectsFile = true)}
  onclick={({ target }) => (expectsFile ||= target instanceof HTMLInputElement)}
/>

<div class="review">
  <Header offersCapture={view !== 'welcome'} />
  <div class="banners">
    {#if views && view !== 'recovery'}<views.Guide />{/if}
    <FolderBanner />
    {#if views}<views.ReplayBanner /><views.ConditionsBanner />{/if}
  </div>
  <main>
    {#if view === 'welcome'}
      <Welcome />
    {:else if view === 'verify'}
      {#await import('./features/verify/Verify.svelte') then { default: Verify }}<Verify />{/await}
    {:else if views && view === 'recovery'}
      <div class={['recovery', { showsPhone }]}>
        <views.Recovery />
        {#if showsPhone}<views.LivePhone />{/if}
      </div>
    {:else if views && view === 'overview'}
      {#key sessions.current?.sessionId}<views.Overview />{/key}
    {:else if views}
      <views.Workbench />
    {/if}
  </main>
  {#if views && view !== 'recovery' && (view === 'preview' || sessions.current || sharing.agreed)}
    <views.HandoffBar><views.AgentButton /></views.HandoffBar>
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
    height: 100dvh;
  }

  /* One action on the page is filled. While there is something to hand off, it is that one. */
  .review:has(:global(footer .primary)) main {
    --primary-ground: var(--panel);
    --primary-ink: var(--ink);
  }

  .recovery {
    display: grid;
    grid-template-rows: minmax(0, 1fr);
    height: 100%;
  }

  .showsPhone {
    grid-template-columns: minmax(0, 2fr) minmax(200px, 1fr);
  }

  /* In a low window, the banners must leave room for the work. */
  .banners {
    max-height: 30dvh;
    overflow-y: auto;
  }
</style>
