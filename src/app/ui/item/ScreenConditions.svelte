<script lang="ts">
  import { describeDisplay } from '../../../core/display/settings';
  import type { Screen } from '../../../core/schema/screen';

  const { screen }: { screen: Screen | undefined } = $props();
  const words = $derived(describeDisplay(screen));
</script>

{#if words}<span class="tag" title="The conditions of this capture">{words}</span>{/if}

<style>
  .tag {
    display: inline-block;
    flex: initial;
    align-self: start;
    border-radius: 10px;
    color: var(--ink);
    white-space: normal;
  }

  .tag::first-letter {
    text-transform: uppercase;
  }
</style>
