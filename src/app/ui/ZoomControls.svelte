<script lang="ts">
  import ZoomIn from '@lucide/svelte/icons/zoom-in';
  import ZoomOut from '@lucide/svelte/icons/zoom-out';
  import { useApp } from '../state/app';
  import IconButton from './IconButton.svelte';

  /** On the live picture these keys are typed on the phone. */
  const { hasKeys = false }: { hasKeys?: boolean } = $props();
  const { zoom } = useApp();

  const titled = (name: string, key: string): string => (hasKeys ? `${name} (${key})` : name);
</script>

<IconButton
  icon={ZoomOut}
  label="Zoom out"
  title={titled('Zoom out', '-')}
  disabled={zoom.factor === 1}
  onclick={() => zoom.step(-1)}
/>
<button class="quiet" title={titled('Fit', '0')} onclick={() => zoom.reset()}>
  {zoom.factor === 1 ? 'Fit' : `${zoom.factor}×`}
</button>
<IconButton
  icon={ZoomIn}
  label="Zoom in"
  title={titled('Zoom in', '+')}
  disabled={zoom.atMost}
  onclick={() => zoom.step(1)}
/>

<style>
  button {
    flex: none;
    width: 36px;
    padding: 0;
    color: var(--muted);
    font-size: 12.5px;
  }
</style>
