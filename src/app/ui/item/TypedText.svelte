<script lang="ts">
  import { mayKeepText } from '../../../core/route/fields';
  import type { RouteStep } from '../../../core/schema/route';
  import { keepText } from '../../../workflows/page/edit-routes';
  import { useApp } from '../../state/app';

  const { sessionId, step }: { sessionId: string; step: RouteStep } = $props();
  const app = useApp();
  const { recorder, attempt } = app;

  const stepId = $derived(step.stepId);
  let text = $derived(recorder.typedIn(stepId) ?? '');

  function keep(event: SubmitEvent): void {
    event.preventDefault();
    attempt(() => keepText(app, sessionId, stepId, text));
  }
</script>

{#if step.text !== undefined}
  <div class="row">
    <button class="chip" onclick={() => attempt(() => keepText(app, sessionId, stepId))}>
      Forget text
    </button>
  </div>
{:else if mayKeepText(step)}
  <form class="row" onsubmit={keep}>
    <input
      class="grow"
      aria-label="Text to type"
      maxlength="500"
      autocomplete="off"
      bind:value={text}
    />
    <button disabled={text === ''}>Keep text</button>
  </form>
  <p class="muted">The agent and every export get it. Without it, a replay stops here.</p>
{:else if step.covered}
  <p class="muted">Part of this step is covered, so its text is not kept. A replay stops here.</p>
{:else}
  <p class="muted">This may be a password, so it is never kept. A replay stops here.</p>
{/if}

<style>
  .row {
    gap: 6px;
    margin: 4px 0;
  }

  form > * {
    min-height: 28px;
  }
</style>
