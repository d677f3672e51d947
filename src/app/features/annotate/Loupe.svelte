<script lang="ts">
  import { describeContrast } from '../../../core/picture/colour';
  import type { Point } from '../../../core/schema/node';
  import { rect } from '../../../core/screen/geometry';
  import { useApp } from '../../state/app';
  import PixelPatch from './PixelPatch.svelte';
  import { sampleAt } from './tools/eyedropper';

  /** The eyedropper's pixel, enlarged, with its colour and contrast. */
  const { at }: { at: Point } = $props();
  const { colours, pins } = useApp();

  const REACH = 5;
  const { xInWindow: x, yInWindow: y } = $derived(at);
  const { width, height } = $derived(pins.tree.size);
  const sample = $derived(colours.pixels && sampleAt(colours.pixels, at));
</script>

{#if sample}
  <div class={['row loupe', { before: x > width / 2, above: y > height * 0.7 }]} role="tooltip">
    <div class="lens">
      <PixelPatch blocky box={rect(x - REACH, y - REACH, x + REACH + 1, y + REACH + 1)} />
    </div>
    <div>
      <b>{sample.colour}</b>
      {#if sample.contrast}
        <span class="block muted">Contrast {describeContrast(sample.contrast.ratio)}</span>
        <span class="block muted">with {sample.contrast.against}</span>
      {/if}
    </div>
  </div>
{/if}

<style>
  .loupe {
    position: absolute;
    z-index: 3;
    top: 14px;
    left: 14px;
    width: max-content;
    padding: 5px 9px 5px 5px;
    border: 1px solid var(--line);
    border-radius: 10px;
    background: var(--panel);
    box-shadow: var(--shadow);
    font-size: 12px;
    font-variant-numeric: tabular-nums;
  }

  .before {
    right: 14px;
    left: auto;
  }

  .above {
    top: auto;
    bottom: 14px;
  }

  .lens {
    position: relative;
    width: 55px;
    height: 55px;
    border-radius: 6px;
    overflow: hidden;
    box-shadow: 0 0 0 1px var(--line);

    &::after {
      content: '';
      position: absolute;
      inset: 25px;
      box-shadow:
        0 0 0 1px #fff,
        0 0 0 2px #000;
    }
  }
</style>
