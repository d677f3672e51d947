<script lang="ts">
  import { transfer } from 'comlink';
  import type { Size } from '../../../core/screen/geometry';
  import { useApp } from '../../state/app';

  const { shown, size, scale }: { shown: boolean; size: Size; scale: number } = $props();
  const { device } = useApp();

  /** The worker draws, so the video never waits for the page. */
  function handOver(canvas: HTMLCanvasElement): void {
    const offscreen = canvas.transferControlToOffscreen();
    void device.attachCanvas(transfer(offscreen, [offscreen]));
  }

  // However far it is zoomed, the canvas needs no more pixels than the phone has.
  const factor = $derived(Math.min(1, scale * devicePixelRatio));
  const width = $derived(size.width * factor);
  const height = $derived(size.height * factor);
  $effect(() => {
    if (width > 0) void device.resizeCanvas({ width, height });
  });
</script>

<canvas aria-hidden="true" class={{ shown }} {@attach handOver}></canvas>

<style>
  canvas {
    position: absolute;
    inset: 0;
    width: 100%;
    height: 100%;
    border-radius: 6px;
    pointer-events: none;
    visibility: hidden;
  }

  .shown {
    visibility: visible;
  }
</style>
