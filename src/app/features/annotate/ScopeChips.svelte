<script lang="ts">
  import type { Step } from '../../../core/screen/elements';
  import { plainTitle } from '../../../core/screen/plain-names';
  import { useApp } from '../../state/app';
  import { onArrow } from './tools/arrow-keys';

  const { pins } = useApp();

  const CHIPS: [Step, name: string, arrow: string][] = [
    ['parent', 'Parent', '↑'],
    ['child', 'Child', '↓'],
    ['previous', 'Previous', '←'],
    ['next', 'Next', '→'],
  ];
</script>

<div role="group" aria-label="Scope">
  {#each CHIPS as [step, name, arrow] (step)}
    {const element = $derived(pins.neighbour(step))}
    <!-- aria-disabled, because a disabled button would drop the focus at the end of the tree. -->
    <button
      class="chip"
      aria-disabled={!element}
      title={element && plainTitle(element.node, pins.tree.size)}
      onclick={() => {
        pins.rescope(element);
        pins.hover(undefined);
      }}
      onkeydown={(event) => onArrow(pins, event) && event.preventDefault()}
      onpointerenter={() => pins.hover(element)}
      onpointerleave={() => pins.hover(undefined)}
    >
      <span class="muted" aria-hidden="true">{arrow}</span>{name}
    </button>
  {/each}
</div>

<style>
  div {
    display: flex;
    flex-wrap: wrap;
    gap: 5px;
  }

  button {
    flex: auto;
    gap: 4px;
    min-height: 26px;
    padding: 0 6px;
    font-size: 12.5px;
  }
</style>
