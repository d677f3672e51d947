<script lang="ts">
  import X from '@lucide/svelte/icons/x';
  import { maestroFlow } from '../../../core/route/maestro';
  import { startWords, stepWords, touchWarning } from '../../../core/route/wording';
  import type { Route, RouteStep } from '../../../core/schema/route';
  import type { Screen } from '../../../core/schema/screen';
  import { deleteRoute, deleteStep } from '../../../workflows/page/edit-routes';
  import { useApp } from '../../state/app';
  import { copyText } from '../../state/clipboard';
  import IconButton from '../IconButton.svelte';
  import TypedText from './TypedText.svelte';

  const { sessionId, screen, route }: { sessionId: string; screen: Screen; route: Route } =
    $props();
  const app = useApp();
  const { replaying, sessions, attempt } = app;

  let list = $state<HTMLElement>();

  function copy(): Promise<void> {
    const packageName = screen.app?.packageName ?? sessions.current?.packageName ?? '';
    return copyText(app, maestroFlow(packageName, route), 'Copied as a Maestro flow.');
  }

  async function remove(step: RouteStep): Promise<void> {
    await deleteStep(app, sessionId, screen.screenId, step);
    if (route.steps.some(({ stepId }) => stepId === step.stepId)) return;
    replaying.failure = undefined;
    list?.focus();
  }
</script>

<ol tabindex="-1" aria-label="Steps" bind:this={list}>
  <li><span class="count"></span><span class="words">{startWords(route)}</span></li>
  {#each route.steps as step, at (step.stepId)}
    {const warning = $derived(touchWarning(step))}
    <li>
      <span class="count muted">{at + 1}</span>
      <div class="words">
        {stepWords(step)}
        {#if step.picture?.strip}
          <div class="strip">
            <img src="data:image/png;base64,{step.picture.strip}" alt="What was touched" />
            <span style:left="{(100 * (step.at?.xInWindow ?? 0)) / step.size.width}%"></span>
          </div>
        {/if}
        {#if warning}<p class="muted">{warning}</p>{/if}
        {#if step.action === 'type' && !sessions.locked}<TypedText {sessionId} {step} />{/if}
      </div>
      {#if !sessions.locked}
        <IconButton
          icon={X}
          label="Delete step {at + 1}"
          onclick={() => attempt(() => remove(step))}
        />
      {/if}
    </li>
  {/each}
</ol>
<div class="row">
  <button class="chip" onclick={() => attempt(copy)}>Copy as Maestro flow</button>
  {#if !sessions.locked && (route.steps.length > 0 || route.link)}
    <button class="chip" onclick={() => attempt(() => deleteRoute(app, sessionId, screen))}>
      Delete all steps
    </button>
  {/if}
</div>

<style>
  ol {
    max-width: 460px;
    margin-bottom: 6px;
    outline: none;
  }

  li {
    display: grid;
    grid-template-columns: 18px minmax(0, 1fr) 32px;
    align-items: start;
    min-height: 32px;
  }

  .count,
  .words {
    padding: 7px 0;
    overflow-wrap: anywhere;
  }

  .strip {
    position: relative;
    width: 220px;
    margin-top: 4px;
  }

  img {
    display: block;
    width: 100%;
    border-radius: 4px;
    outline: 1px solid var(--line);
  }

  .strip span {
    position: absolute;
    top: 50%;
    width: 20px;
    height: 20px;
    margin: -10px;
    border: 2px solid var(--pin);
    border-radius: 50%;
  }

  .row {
    flex-wrap: wrap;
    gap: 6px;
  }
</style>
