<script lang="ts">
  import LoaderCircle from '@lucide/svelte/icons/loader-circle';
  import { useApp } from '../../state/app';
  import type { Check } from '../../state/checking.svelte';
  import Dialog from '../../ui/Dialog.svelte';
  import VariantCard from './VariantCard.svelte';

  const { check }: { check: Check } = $props();
  const { checking, phone, attempt } = useApp();

  const running = $derived(check.doing !== undefined);
  const variants = $derived(running ? check.variants : check.variants.filter(({ done }) => done));
  const first = $derived(check.variants[0]?.capture?.screen);
  const aftermath = $derived.by(() => {
    if (!phone.connected)
      return phone.changes.elsewhere ? 'Its settings stay changed until you connect it.' : '';
    return check.displaced ? 'The app lost its place, so the phone may show another screen.' : '';
  });
</script>

<Dialog
  title={check.name ? `Check of “${check.name}”` : 'Check this screen'}
  hide="Close the check"
  width={running || variants.length > 0 ? '1260px' : '480px'}
  onclose={() => checking.close()}
>
  {#snippet actions()}
    {#if running}<button onclick={() => checking.stop()}>Stop</button>
    {:else if check.ending}
      <button
        disabled={!phone.connected}
        onclick={() => attempt(() => checking.start(check.screen, check.pins))}
      >
        Check again
      </button>
    {/if}
  {/snippet}
  <div role="status">
    {#if running}
      <p class="row muted"><LoaderCircle class="spin" /><span class="clip">{check.doing}…</span></p>
    {:else if check.ending}
      <p class="caution">{check.ending} {aftermath}</p>
    {:else if aftermath}
      <p class="caution">{aftermath}</p>
    {:else}
      <p class="muted">
        Look at the pictures too: colours and shortened text do not show in the elements.
      </p>
    {/if}
  </div>
  {#if variants.length > 0}
    <ul>
      {#each variants as variant, at (at)}
        <VariantCard
          {variant}
          {first}
          pins={check.pins}
          onannotate={running ? undefined : () => attempt(() => checking.annotate(at))}
        />
      {/each}
    </ul>
  {/if}
</Dialog>

<style>
  [role='status'] {
    margin-top: -8px;
  }

  ul {
    display: grid;
    grid-template-columns: repeat(auto-fill, minmax(120px, 1fr));
    gap: 24px 16px;
  }

  @media (width >= 1000px) {
    ul {
      grid-template-columns: repeat(6, minmax(0, 1fr));
    }
  }
</style>
