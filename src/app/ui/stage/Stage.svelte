<script lang="ts">
  import { tick, untrack, type Snippet } from 'svelte';
  import type { Point } from '../../../core/schema/node';
  import { clamp, distance, point, type Size } from '../../../core/screen/geometry';
  import { PICTURE_ID, STAGE_ID } from '../../browser/focus';
  import { isComposing } from '../../browser/keys';
  import { pictureShift } from './comment-place';
  import { SIDE_ROOM } from './drawn-pin';
  import { showBlob } from './show-blob';
  import type { Modifiers, StageTool } from './tool';
  import VideoCanvas from './VideoCanvas.svelte';

  interface Props {
    picture?: Blob;
    /** Whether the video lies over the picture. */
    video: boolean;
    size: Size;
    zoom: number;
    /** Absent while there is nothing to point at. */
    tool?: StageTool;
    children: Snippet;
  }

  const { picture, video, size, zoom, tool, children }: Props = $props();

  const MARGIN = 20;
  const DRAG_THRESHOLD = 5;

  type Pointer = { state: 'idle' } | { state: 'pointing' | 'dragging'; from: Point; since: number };
  let pointer: Pointer = { state: 'idle' };
  /** Where the pointer is, while it is on the picture. */
  let resting: Point | undefined;
  /** Only mouse events count clicks. */
  let clicks = 1;

  let viewport: HTMLElement;
  let image: HTMLImageElement;
  let room = $state({ width: 0, height: 0 });
  const fit = $derived(
    Math.min((room.width - 2 * SIDE_ROOM) / size.width, (room.height - 2 * MARGIN) / size.height),
  );
  const scale = $derived(Math.max(fit, 0) * zoom);
  const shift = $derived(pictureShift(room, size.width * scale, SIDE_ROOM));

  // The video stays until the picture under it is ready, or an older one would blink through.
  let covered = $state(false);
  $effect(() => {
    const settle = (): void => void (covered = video);
    if (video) settle();
    else
      void tick()
        .then(() => image?.decode())
        .then(settle, settle);
  });

  // Zooming keeps the selected pin in the middle, or else what was there.
  $effect.pre(() => {
    void zoom;
    const view = untrack(() => viewport);
    if (!view) return;
    const x = (view.scrollLeft + view.clientWidth / 2) / view.scrollWidth;
    const y = (view.scrollTop + view.clientHeight / 2) / view.scrollHeight;
    void tick().then(() => {
      const { scrollWidth, scrollHeight, clientWidth, clientHeight } = view;
      view.scrollTo(x * scrollWidth - clientWidth / 2, y * scrollHeight - clientHeight / 2);
      view.querySelector('.selected')?.scrollIntoView({ block: 'center', inline: 'center' });
    });
  });

  function unclamped({ clientX, clientY }: MouseEvent): Point {
    const { left, top } = image.getBoundingClientRect();
    return point(Math.round((clientX - left) / scale), Math.round((clientY - top) / scale));
  }

  function pointOf(event: MouseEvent): Point {
    const { xInWindow: x, yInWindow: y } = unclamped(event);
    return point(clamp(x, 0, size.width - 1), clamp(y, 0, size.height - 1));
  }

  function modifiersOf(event: MouseEvent | KeyboardEvent): Modifiers {
    return { shift: event.shiftKey, alt: event.altKey, command: event.ctrlKey || event.metaKey };
  }

  function onpointerdown(event: PointerEvent, from = pointOf(event)): void {
    if (event.button !== 0) return;
    image.setPointerCapture(event.pointerId);
    clicks = 1;
    pointer = { state: 'pointing', from, since: event.timeStamp };
  }

  let holdsBeside = $state(false);
  function onbeside(event: PointerEvent): void {
    const at = unclamped(event);
    holdsBeside = tool?.holdsBeside?.(at) ?? false;
    if (holdsBeside && event.type === 'pointerdown') onpointerdown(event, at);
  }

  function onpointermove(event: PointerEvent): void {
    const at = pointOf(event);
    resting = at;
    if (pointer.state === 'idle') return tool?.hover?.(at, modifiersOf(event));
    if (distance(pointer.from, unclamped(event)) * scale > DRAG_THRESHOLD)
      pointer.state = 'dragging';
    if (pointer.state === 'dragging') tool?.drag?.([pointer.from, at], modifiersOf(event));
  }

  function onpointerup(event: PointerEvent): void {
    const ended = pointer;
    cancel();
    if (ended.state === 'idle') return;
    const heldMs = event.timeStamp - ended.since;
    const held = { ...modifiersOf(event), repeated: clicks > 1 };
    if (ended.state === 'pointing') tool?.click(ended.from, heldMs, held);
    else tool?.dragEnd(ended.from, pointOf(event), heldMs, held);
  }

  function onpointerleave(): void {
    resting = undefined;
    tool?.hover?.();
  }

  function onmodifier(event: KeyboardEvent): void {
    if (!tool?.modify || !['Alt', 'Control', 'Meta'].includes(event.key)) return;
    // On Windows, Alt alone would move the focus to the browser's menu.
    if (event.key === 'Alt' && (resting || event.target === image)) event.preventDefault();
    if (pointer.state === 'idle') tool.modify(modifiersOf(event), resting);
  }

  function cancel(): void {
    pointer = { state: 'idle' };
    tool?.drag?.();
  }

  /** On a picture that is larger than the stage, the wheel pans. */
  function onwheel(event: WheelEvent): void {
    if (!tool?.wheel || event.ctrlKey || zoom > 1) return;
    event.preventDefault();
    tool.wheel(pointOf(event), event.deltaX / scale, event.deltaY / scale);
  }

  function onkeydown(event: KeyboardEvent): void {
    if (isComposing(event)) return;
    if (event.key === 'Escape' && pointer.state !== 'idle') cancel();
    else if (tool?.key(event)) event.preventDefault();
  }

  /** An image takes no paste events of its own. */
  function onpaste(event: ClipboardEvent): void {
    const text = event.clipboardData?.getData('text/plain');
    if (text && document.activeElement === image) tool?.paste?.(text);
  }
</script>

<svelte:document {onpaste} />
<svelte:window onkeydown={onmodifier} onkeyup={onmodifier} onblur={() => tool?.modify?.({})} />

<div
  id={STAGE_ID}
  class="viewport"
  bind:this={viewport}
  bind:offsetWidth={room.width}
  bind:offsetHeight={room.height}
>
  <div
    class="screen"
    role="application"
    aria-label="Picture"
    style:left="{-shift}px"
    style:width="{size.width * scale}px"
    style:height="{size.height * scale}px"
  >
    <div
      class="beside"
      role="none"
      style:cursor={holdsBeside ? 'move' : undefined}
      onpointerdown={onbeside}
      onpointermove={onbeside}
    ></div>
    <!-- The picture is the control: it takes the pointer and the keys. -->
    <!-- svelte-ignore a11y_no_noninteractive_tabindex, a11y_no_noninteractive_element_interactions -->
    <img
      id={PICTURE_ID}
      alt="Phone screen"
      aria-label="Phone screen"
      tabindex="0"
      draggable="false"
      style:cursor={tool?.cursor}
      bind:this={image}
      {@attach showBlob(picture)}
      {onpointerdown}
      {onpointermove}
      {onpointerup}
      onpointercancel={cancel}
      {onpointerleave}
      onmousedown={(event) => (clicks = event.detail)}
      {onwheel}
      {onkeydown}
    />
    <VideoCanvas shown={covered} {size} {scale} />
    <div class="overlay">{@render children()}</div>
  </div>
</div>

<style>
  .viewport {
    display: grid;
    padding: 19px 25px;
    overflow: auto;
  }

  .screen {
    position: relative;
    margin: auto;
  }

  .beside {
    position: absolute;
    inset: 0 -25px;
  }

  img {
    position: relative;
    display: block;
    width: 100%;
    height: 100%;
    border-radius: 6px;
    background: var(--sunken);
    box-shadow:
      0 0 0 1px var(--line),
      var(--shadow);
    outline-offset: 3px;
    touch-action: none;
    user-select: none;
  }

  .overlay {
    position: absolute;
    inset: 0;
    pointer-events: none;
  }
</style>
