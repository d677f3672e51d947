<script lang="ts">
  import { transfer } from 'comlink';
  import { useApp } from '../../state/app';

  const { shown, width, height }: { shown: boolean; width: number; height: number } = $props();
  const { device } = useApp();

  /** The worker draws, so the video never waits for the page. */
  function handOver(canvas: HTMLCanvasElement): void {
    const offscreen = canvas.transferControlToOffscreen();
    void device.attachCanvas(transfer(offscreen, [offscreen]));
  }

  $effect(() => {
    if (width <= 0) return;
    void device.resizeCanvas({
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
