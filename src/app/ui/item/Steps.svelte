<script lang="ts">
  import type { Screen } from '../../../core/schema/screen';
  import { counted } from '../../../core/text';

  const { sessionId, screen }: { sessionId: string; screen: Screen } = $props();

  let open = $state(false);
  const route = $derived(screen.route);
  const needsText = $derived(
    route?.steps.some(({ action, text }) => action === 'type' && text === undefined),
  );
</script>

{#if route}
  <details class="small" bind:open>
    <summary class="muted">
      {#if route.steps.length > 0}{counted(route.steps.length, 'step')} to this screen
      {:else if route.start === 'unknown'}No steps to this screen
      {:else}Shown {route.start === 'link' ? 'by a link' : 'at launch'}{/if}
      {#if route.start === 'unknown'}<span class="tag">Start unknown</span>{/if}
      {#if needsText}<span class="tag">Typed text not kept</span>{/if}
    </summary>
    {#if open}
      {#await import('./StepList.svelte') then { default: StepList }}
        <StepList {sessionId} {screen} {route} />
      {/await}
    {/if}
  </details>
{/if}

<style>
  summary {
    width: fit-content;
    padding: 3px 0;
  }

  .tag {
    margin-left: 4px;
  }
</style>
