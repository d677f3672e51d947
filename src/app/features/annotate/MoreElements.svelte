<script lang="ts">
  import Rows from '@lucide/svelte/icons/rows-3';
  import SquarePlus from '@lucide/svelte/icons/square-plus';
  import { allLike } from '../../../core/marks/all-like';
  import { holdsElement, withElements } from '../../../core/marks/editing';
  import type { DraftItem } from '../../../core/schema/draft';
  import { useApp } from '../../state/app';
  import { toggleTool } from './tools/commands';

  const { pin }: { pin: DraftItem } = $props();
  const { pins } = useApp();

  /** Why "All like this" added nothing, and to which element. */
  let fruitless = $state.raw<{ nodeUid?: string; reason: string }>();

  function addAlike(): void {
    const { selectedElement, tree } = pins;
    const alike = selectedElement ? allLike(tree, selectedElement).map(({ node }) => node) : [];
    const adds = alike.some((node) => !holdsElement(pin, node));
    const reason =
      alike.length > 0
        ? 'The request has all of them already.'
        : 'No other row has one like this. Shift-click adds any element.';
    fruitless = adds ? undefined : { nodeUid: pin.nodeUid, reason };
    if (adds) pins.change({ marks: withElements(pin, alike, tree.size) });
    pins.write(pin);
  }
</script>

<div class="row">
  <button
    class="chip"
    title="Add another element to this request (Shift-click)"
    aria-pressed={pins.sketch.tool === 'add'}
    onclick={() => toggleTool(pins, 'add')}
  >
    <SquarePlus />Add element
  </button>
  {#if pins.selectedElement}
    <button class="chip" title="Add the same element of every other row" onclick={addAlike}>
      <Rows />All like this
    </button>
  {/if}
</div>
{#if fruitless && fruitless.nodeUid === pin.nodeUid}
  <p class="muted small" role="status">{fruitless.reason}</p>
{/if}

<style>
  .row {
    flex-wrap: wrap;
    gap: 5px;
  }

  button {
    flex: auto;
    gap: 5px;
    min-height: 26px;
    font-size: 12.5px;

    :global(svg) {
      width: 14px;
      height: 14px;
    }
  }
</style>
