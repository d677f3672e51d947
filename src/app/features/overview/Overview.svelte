<script lang="ts">
  import ScanEye from '@lucide/svelte/icons/scan-eye';
  import Smartphone from '@lucide/svelte/icons/smartphone';
  import { groupBy } from '../../../core/lists';
  import { ItemStatus, type Item } from '../../../core/schema/item';
  import { searchItems } from '../../../core/session/search';
  import { bySequence, reviewedScreens } from '../../../core/session/session';
  import { STATUS_NAMES } from '../../../core/session/wording';
  import { counted } from '../../../core/text';
  import { useApp } from '../../state/app';
  import Centred from '../../ui/Centred.svelte';
  import ScreenCard from './ScreenCard.svelte';
  import VerifyAll from './VerifyAll.svelte';

  const app = useApp();
  const { phone, router, sessions, verifying, attempt } = app;

  let chosen = $state<ItemStatus>();
  let query = $state('');

  const session = $derived(sessions.current);
  const items = $derived(session?.items.toSorted(bySequence) ?? []);
  const byStatus = $derived(groupBy(items, (item) => item.status));
  const filter = $derived(chosen && byStatus.has(chosen) ? chosen : undefined);
  const found = $derived(
    session && query.trim() ? new Set(searchItems(session, query)) : undefined,
  );
  const narrowed = $derived(Boolean(filter ?? found));
  const byScreen = $derived(groupBy(items.filter(isListed), (item) => item.screenId));
  const reviewed = $derived(session ? reviewedScreens(session) : []);
  const captured = $derived(
    session?.screens.filter((screen) => screen.purpose === 'agent' && !reviewed.includes(screen)) ??
      [],
  );
  let showsAgents = $state(false);

  $effect(() => {
    router.filter = filter;
    return () => (router.filter = undefined);
  });

  /** Editing changes an item's status and words, which must not take its editor away. */
  function isListed(item: Item): boolean {
    const fits = (!filter || item.status === filter) && (!found || found.has(item));
    return fits || item.itemId === router.itemId;
  }

  function choose(status?: ItemStatus): void {
    chosen = status;
    router.select(undefined);
  }

  function connect(): void {
    router.go('phone');
    attempt(() => phone.request());
  }
</script>

{#if session?.screens.length}
  <div class="overview">
    <div class="stack">
      <div class="row wrap">
        <input
          type="search"
          aria-label="Search requests"
          placeholder="Search requests"
          bind:value={query}
          oninput={() => router.select(undefined)}
        />
        <div class="row wrap filters" role="group" aria-label="Filter by status">
          <button class="chip" aria-pressed={!filter} onclick={() => choose()}>
            All <span class="light">{items.length}</span>
          </button>
          {#each ItemStatus.options.filter((status) => byStatus.has(status)) as status (status)}
            <button class="chip" aria-pressed={filter === status} onclick={() => choose(status)}>
              {STATUS_NAMES[status]} <span class="light">{byStatus.get(status)?.length}</span>
            </button>
          {/each}
        </div>
        {#if phone.status.primaryAction === 'START'}
          <button onclick={connect}><Smartphone />Connect phone</button>
        {/if}
        {#if items.length > 0 && !sessions.locked}
          <button
            title="Compare the phone’s screen with the pinned ones"
            onclick={() => attempt(() => verifying.start())}
          >
            <ScanEye />Verify
          </button>
        {/if}
      </div>
      {#if !sessions.locked}<VerifyAll {items} />{/if}
      {#each reviewed as screen (screen.screenId)}
        {#if !narrowed || byScreen.has(screen.screenId)}
          <ScreenCard {session} {screen} listed={byScreen.get(screen.screenId) ?? []} />
        {/if}
      {/each}
      {#if found && byScreen.size === 0}<p class="muted none" role="status">
          No request matches “{query.trim()}”.
        </p>{/if}
      {#if !narrowed && captured.length > 0}
        <div>
          <button
            class="quiet muted"
            aria-expanded={showsAgents}
            onclick={() => (showsAgents = !showsAgents)}
          >
            {showsAgents ? 'Hide' : 'Show'}
            {counted(captured.length, 'screen')} that the agent captured
          </button>
        </div>
        {#each showsAgents ? captured : [] as screen (screen.screenId)}<ScreenCard
            {session}
            {screen}
            listed={[]}
          />{/each}
      {/if}
    </div>
  </div>
{:else}
  <Centred>
    <h2>Nothing here yet</h2>
    <p class="muted">Each screen that you annotate appears here with its requests.</p>
    <div>
      <button class="primary" onclick={() => router.go('phone')}>Start a review</button>
    </div>
  </Centred>
{/if}

<style>
  .overview {
    height: 100%;
    padding: clamp(10px, 2.5vw, 24px);
    overflow-y: auto;
  }

  .stack {
    gap: 14px;
    max-width: 1080px;
    margin: auto;
  }

  input {
    flex: 1 1 130px;
    min-width: 0;
    max-width: 260px;
  }

  .none {
    padding: 32px 0;
    text-align: center;
  }

  .filters {
    flex: auto;
    gap: 6px;
  }

  .filters button {
    min-height: 28px;
    padding: 0 11px;
    font-weight: 500;
    font-size: 13px;
  }
</style>
