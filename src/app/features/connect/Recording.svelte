<script lang="ts">
  import LoaderCircle from '@lucide/svelte/icons/loader-circle';
  import { stepWords } from '../../../core/route/wording';
  import { counted } from '../../../core/text';
  import { useApp } from '../../state/app';

  const { recorder, recording, replaying, attempt } = useApp();

  const route = $derived(recording.route);
  const last = $derived(route?.steps.at(-1));
  const since = $derived(route?.start === 'link' ? 'its link opened the app' : 'the app’s launch');

  function restart(): void {
    attempt(() => route && recorder.launch(route.packageName, { restart: true }));
  }
</script>

<section class="stack tight" aria-label="Recording" aria-busy={route?.reading ?? false}>
  <label class="row">
    <span class="grow">Record steps</span>
    {#if recording.enabled && route?.reading}
      <span
        class="row muted small reading"
        aria-hidden="true"
        title="A tap after this keeps its element, which a replay finds even if it is reworded"
      >
        <LoaderCircle class="spin" />Reading the screen
      </span>
    {/if}
    <input
      type="checkbox"
      role="switch"
      checked={recording.enabled}
      onchange={({ currentTarget }) => attempt(() => recording.enable(currentTarget.checked))}
    />
  </label>
  {#if !recording.enabled}
    <p class="muted small">Without steps, somebody has to walk back to each screen to verify it.</p>
  {:else if !route || replaying.progress}
    <p class="muted small">
      Each screen keeps the way to it, so that the agent can get back there.
    </p>
  {:else}
    <p class="muted small">
      {#if route.start === 'unknown'}
        The way here from the app’s launch is unknown. Restart the app to record all of it.
      {:else}{counted(route.steps.length, 'step')} since {since}{/if}
    </p>
    {#if last}<p class="small clip">{stepWords(last)}</p>{/if}
    {#if last || route.start !== 'launch'}
      <div><button onclick={restart}>Restart app</button></div>
    {/if}
  {/if}
</section>

<style>
  .reading {
    gap: 5px;
  }
</style>
