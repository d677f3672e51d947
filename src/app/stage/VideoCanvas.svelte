<script lang="ts">
  import { transfer } from 'comlink';
  import { phone } from '../connect/phone.svelte';

  const { shown, width, height }: { shown: boolean; width: number; height: number } = $props();

  /** The worker draws, so the video never waits for the page. */
  function handOver(canvas: HTMLCanvasElement): void {
    const offscreen = canvas.transferControlToOffscreen();
    void phone.worker.attachCanvas(transfer(offscreen, [offscreen]));
  }

  $effect(() => {
    if (width <= 0) return;
    void phone.worker.resizeCanvas({
      width: width * devicePixelRatio,
      height: height * devicePixelRatio,
    });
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
