<script lang="ts">
  import ScanEye from '@lucide/svelte/icons/scan-eye';
  import { groupBy } from '../../../core/lists';
  import { ItemStatus, type Item } from '../../../core/schema/item';
  import { bySequence } from '../../../core/session/session';
  import { STATUS_NAMES } from '../../../core/session/wording';
  import { counted } from '../../../core/text';
  import { useApp } from '../../state/app';
  import Centred from '../../ui/Centred.svelte';
  import ScreenCard from './ScreenCard.svelte';
  import VerifyAll from './VerifyAll.svelte';

  const app = useApp();
  const { router, sessions, verifying, attempt } = app;

  let chosen = $state<ItemStatus>();

  const session = $derived(sessions.current);
  const items = $derived(session?.items.toSorted(bySequence) ?? []);
  const byStatus = $derived(groupBy(items, (item) => item.status));
  const filter = $derived(chosen && byStatus.has(chosen) ? chosen : undefined);
  const byScreen = $derived(groupBy(items.filter(isListed), (item) => item.screenId));
  const pinned = $derived(new Set(items.map((item) => item.screenId)));
  const byPurpose = $derived(
    groupBy(session?.screens ?? [], ({ screenId, purpose }) =>
      pinned.has(screenId) ? undefined : purpose,
    ),
  );
  let showsAgents = $state(false);

  $effect(() => {
    router.filter = filter;
    return () => (router.filter = undefined);
  });

  /** Editing changes an item's status, which must not take its editor away. */
  function isListed({ status, itemId }: Item): boolean {
    return !filter || status === filter || itemId === router.itemId;
  }

  function choose(status?: ItemStatus): void {
    chosen = status;
    router.select(undefined);
  }
</script>

{#if session?.screens.length}
  <div class="overview">
    <div class="stack">
      <div class="row top">
        <div class="row filters grow" role="group" aria-label="Filter by status">
          <button class="chip" aria-pressed={!filter} onclick={() => choose()}>
            All <span class="light">{items.length}</span>
          </button>
          {#each ItemStatus.options.filter((status) => byStatus.has(status)) as status (status)}
            <button class="chip" aria-pressed={filter === status} onclick={() => choose(status)}>
              {STATUS_NAMES[status]} <span class="light">{byStatus.get(status)?.length}</span>
            </button>
          {/each}
        </div>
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
      {#each byPurpose.get(undefined) ?? [] as screen (screen.screenId)}
        {#if !filter || byScreen.has(screen.screenId)}
          <ScreenCard {session} {screen} items={byScreen.get(screen.screenId) ?? []} />
        {/if}
      {/each}
      {#if !filter && byPurpose.has('agent')}
        {const captured = $derived(byPurpose.get('agent') ?? [])}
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
            items={[]}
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
    padding: 20px 28px 28px;
    overflow-y: auto;
  }

  .stack {
    gap: 14px;
    max-width: 860px;
    margin: auto;
  }

  .top {
    align-items: start;
  }

  .filters {
    padding-top: 2px;
    flex-wrap: wrap;
    gap: 6px;
  }

  .filters button {
    min-height: 28px;
    padding: 0 11px;
    font-weight: 500;
    font-size: 13px;
  }
</style>
