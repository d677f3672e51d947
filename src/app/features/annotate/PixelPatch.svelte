<script lang="ts">
  import type { Rect } from '../../../core/schema/node';
  import { sizeOf } from '../../../core/screen/geometry';
  import { useApp } from '../../state/app';

  /** A copy of this part of the screenshot, which fills its parent. */
  const { box, blocky = false }: { box: Rect; blocky?: boolean } = $props();
  const { colours } = useApp();

  const left = $derived(box.left);
  const top = $derived(box.top);
  const width = $derived(sizeOf(box).width);
  const height = $derived(sizeOf(box).height);

  function draw(canvas: HTMLCanvasElement): void {
    canvas.width = width;
    canvas.height = height;
    if (colours.pixels) canvas.getContext('2d')?.putImageData(colours.pixels, -left, -top);
  }
</script>

<canvas class={{ blocky }} aria-hidden="true" {@attach draw}></canvas>

<style>
  canvas {
    display: block;
    width: 100%;
    height: 100%;
  }

  .blocky {
    image-rendering: pixelated;
  }
</style>
