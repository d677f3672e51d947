<script lang="ts">
  import LoaderCircle from '@lucide/svelte/icons/loader-circle';
  import type { Item } from '../../../core/schema/item';
  import type { Screen } from '../../../core/schema/screen';
  import { findScreen } from '../../../core/session/session';
  import { counted } from '../../../core/text';
  import { useApp } from '../../state/app';

  const { original, items }: { original?: Screen; items: Item[] } = $props();
  const { sessions, verifying } = useApp();

  const step = $derived(verifying.step);
  const doubt = $derived(step.is === 'elsewhere' ? step.doubt : undefined);
  const meant = $derived(findScreen(sessions.current, verifying.screenId));
</script>

{#if step.is === 'capturing'}
  <h2 class="row heading"><LoaderCircle class="spin" />Comparing…</h2>
{:else if doubt?.fit === 'other_record'}
  <h2 class="heading">This page shows another record</h2>
  <p class="muted">
    It is “{original?.displayName}” with other content. Open what is on the left, and capture again.
  </p>
{:else if doubt}
  <h2 class="heading">Cannot tell whether this is the same screen</h2>
  <p class="muted">
    Nothing was matched. If it is “{original?.displayName}”, compare it anyway. If not, go there and
    capture again.
  </p>
{:else if step.is === 'elsewhere'}
  <h2 class="heading">This is a different screen</h2>
  <p class="muted">
    Nothing was matched. Go to “{original?.displayName}”{original?.activityName
      ? ` (${original.activityName})`
      : ''}, as it is on the left, and capture again.
  </p>
{:else if step.is === 'waiting'}
  <h2 class="heading">Show “{original?.displayName}” as it is now</h2>
  <p class="muted">
    Capture the phone, or open a screenshot of the new build, with its dump if you have one.
  </p>
{:else if step.is === 'compared' && step.unreached}
  <h2 class="heading">
    {items.length > 0
      ? `${counted(items.length, 'request')}, before and after`
      : 'No screen was reached'}
  </h2>
  {#if items.length > 0}
    <p class="muted small">
      <kbd>↑</kbd> <kbd>↓</kbd> choose, <kbd>A</kbd> accepts, <kbd>R</kbd> reopens
    </p>
  {/if}
{:else}
  <h2 class="heading">“{original?.displayName}”, before and after</h2>
  {#if meant && !items.some(({ screenId }) => screenId === meant.screenId)}
    <p class="muted">The capture shows this screen, and not “{meant.displayName}”.</p>
  {/if}
{/if}
