<script lang="ts">
  import type { Point, Rect } from '../../../core/schema/node';
  import {
    clamp,
    fitInside,
    point,
    rect,
    sizeOf,
    spanning,
    type Size,
  } from '../../../core/screen/geometry';

  const { size, onpick }: { size: Size; onpick(region: Rect): void } = $props();

  const ARROWS: Record<string, [x: number, y: number]> = {
    ArrowLeft: [-1, 0],
    ArrowRight: [1, 0],
    ArrowUp: [0, -1],
    ArrowDown: [0, 1],
  };
  const KEY_STEPS = 40;

  let region = $state.raw<Rect>();
  let from: Point | undefined;
  let area: HTMLElement;

  function pointOf({ clientX, clientY }: PointerEvent): Point {
    const { left, top, width, height } = area.getBoundingClientRect();
    return point(
      clamp((clientX - left) / width, 0, 1) * size.width,
      clamp((clientY - top) / height, 0, 1) * size.height,
    );
  }

  function onpointerdown(event: PointerEvent): void {
    if (event.button !== 0) return;
    area.setPointerCapture(event.pointerId);
    from = pointOf(event);
    region = undefined;
  }

  function finish(): void {
    const { width = 0, height = 0 } = region ? sizeOf(region) : {};
    if (region && width >= 1 && height >= 1) onpick(region);
    cancel();
  }

  function cancel(): void {
    from = undefined;
    region = undefined;
  }

  function onkeydown(event: KeyboardEvent): void {
    const arrow = ARROWS[event.key];
    if (!arrow && event.key !== 'Enter') return;
    event.preventDefault();
    if (!arrow) return finish();
    const x = arrow[0] * Math.ceil(size.width / KEY_STEPS);
    const y = arrow[1] * Math.ceil(size.height / KEY_STEPS);
    const { left, top, right, bottom } = region ?? rect(0, 0, size.width / 4, size.height / 8);
    const moves = Number(!event.shiftKey);
    region = fitInside(rect(left + moves * x, top + moves * y, right + x, bottom + y), size);
  }
</script>

<!-- The picture is the control: it takes the pointer and the keys. -->
<!-- svelte-ignore a11y_no_noninteractive_tabindex, a11y_no_noninteractive_element_interactions -->
<div
  class="area"
  role="application"
  aria-label="Region to cover"
  tabindex="0"
  bind:this={area}
  {@attach (element) => element.focus({ preventScroll: true })}
  {onpointerdown}
  onpointermove={(event) => (region = from ? spanning(from, pointOf(event)) : region)}
  onpointerup={finish}
  onpointercancel={cancel}
  {onkeydown}
>
  {#if region}
    <div
      style:left="{(100 * region.left) / size.width}%"
      style:top="{(100 * region.top) / size.height}%"
      style:width="{(100 * sizeOf(region).width) / size.width}%"
      style:height="{(100 * sizeOf(region).height) / size.height}%"
    ></div>
  {/if}
</div>

<style>
  .area {
    position: absolute;
    inset: 0;
    cursor: crosshair;
    touch-action: none;
    user-select: none;
  }

  .area div {
    position: absolute;
    background: #5c5a55b0;
    outline: 1px solid #fff;
  }
</style>
