<script lang="ts">
  import ArrowLeft from '@lucide/svelte/icons/arrow-left';
  import Pointer from '@lucide/svelte/icons/pointer';
  import { focusPicture } from '../../browser/focus';
  import { useApp } from '../../state/app';
  import IconButton from '../../ui/IconButton.svelte';
  import ZoomControls from '../../ui/ZoomControls.svelte';
  import type { KeyCursor } from './key-cursor.svelte';

  const { cursor }: { cursor: KeyCursor } = $props();
  const { phone, recorder, zoom, attempt } = useApp();

  $effect.pre(() => zoom.reset());

  const goBack = (): Promise<void> => recorder.perform({ action: 'back' }, phone.size?.width ?? 1);

  function toggleCursor(): void {
    cursor.shown = !cursor.shown;
    focusPicture();
  }
</script>

<button class="quiet" onclick={() => attempt(goBack)}>
  <ArrowLeft />Back
</button>
<span class="muted small clip hint">
  {cursor.shown
    ? 'Arrows move, Enter taps, Shift+Enter holds'
    : 'Click, drag, scroll or type to use the phone'}
</span>
{#if phone.video}<span class="tag">Live</span>{/if}
<IconButton
  icon={Pointer}
  label="Keyboard cursor"
  title="Tap with the keyboard (Shift+arrows on the picture)"
  aria-pressed={cursor.shown}
  onclick={toggleCursor}
/>
<ZoomControls />

<style>
  .hint {
    width: 268px;
    text-align: center;
  }

  @container (width < 570px) {
    .hint {
      display: none;
    }
  }

  .tag {
    margin-right: 6px;
    background: color-mix(in srgb, var(--good) 12%, var(--panel));
    color: var(--good);
  }
</style>
