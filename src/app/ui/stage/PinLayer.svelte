<script lang="ts">
  import { keptClear } from '../../../core/marks/shapes';
  import type { Point, Rect } from '../../../core/schema/node';
  import { placeBadges } from '../../../core/screen/badges';
  import { point, type Size } from '../../../core/screen/geometry';
  import { BADGE_RADIUS, type DrawnPin } from './drawn-pin';
  import Outline from './Outline.svelte';
  import Shapes from './Shapes.svelte';

  interface Props {
    pins: DrawnPin[];
    size: Size;
    /** How far, in CSS pixels, a badge may stand out at the picture's sides. */
    overhang: number;
    /** Tells the scale, and the centre of each pin's number. */
    ondrawn?(scale: number, numbers: Point[]): void;
  }

  const { pins, size, overhang, ondrawn }: Props = $props();

  /** On a narrower picture, numbers are smaller and marks have no labels. */
  const THUMBNAIL_WIDTH = 170;

  let width = $state(0);
  const scale = $derived(width / size.width);
  const small = $derived(width < THUMBNAIL_WIDTH);
  const radius = $derived(small ? 8 : BADGE_RADIUS);

  // The letters of further elements are placed with the numbers, so that none hides another.
  const badges = $derived([
    ...pins.map(({ box, kind, number }) => ({ box, kind, text: number })),
    ...pins.flatMap(({ shapes = [], labelled }) =>
      shapes.flatMap((shape) =>
        shape.kind === 'box' && shape.role !== 'place'
          ? {
              box: shape.bounds,
              kind: 'letter',
              text: labelled && !small ? shape.label : undefined,
            }
          : [],
      ),
    ),
  ]);
  // Typing changes a pin, but no box.
  const boxes = $derived(JSON.stringify(badges.map(({ box }) => box)));
  const marks = $derived(
    JSON.stringify(
      keptClear(
        pins.flatMap(({ shapes = [] }) => shapes),
        radius / (scale || 1),
      ),
    ),
  );
  // With room at the sides, the badge of a wide row stands beside it, and not on its neighbour.
  const centres = $derived.by(() => {
    if (!(scale > 0)) return [];
    const out = overhang / scale;
    const shifted = (json: string): Rect[] =>
      (JSON.parse(json) as Rect[]).map((box) => ({
        ...box,
        left: box.left + out,
        right: box.right + out,
      }));
    const room = { width: size.width + 2 * out, height: size.height };
    return placeBadges(shifted(boxes), room, (radius + 1.5) / scale, shifted(marks)).map(
      ({ xInWindow, yInWindow }) => point(xInWindow - out, yInWindow),
    );
  });
  const layered = $derived([
    ...pins.filter(({ kind }) => kind === 'earlier'),
    ...pins.filter(({ kind }) => kind !== 'earlier'),
  ]);
  $effect(() => ondrawn?.(scale, centres));
</script>

<div aria-hidden="true" bind:clientWidth={width}>
  {#each layered as { box, kind, dashed, shapes, labelled }, index (index)}
    <Outline {kind} {box} {size} {dashed} />
    {#if shapes?.length && scale > 0}
      <Shapes {shapes} {size} {scale} {kind} labelled={labelled && !small} />
    {/if}
  {/each}
  {#each centres as { xInWindow, yInWindow }, index (index)}
    {const badge = $derived(badges[index])}
    {#if badge?.text !== undefined}
      <span
        class={['number', badge.kind === 'selected' ? 'pin' : badge.kind, { small }]}
        style:left="{(100 * xInWindow) / size.width}%"
        style:top="{(100 * yInWindow) / size.height}%"
      >
        {badge.text}
      </span>
    {/if}
  {/each}
</div>

<style>
  div {
    position: absolute;
    inset: 0;
    pointer-events: none;
  }

  .number {
    position: absolute;
    z-index: 1;
    padding: 0 3px;
    translate: -50% -50%;
    box-shadow: 0 0 0 1.5px #fff;
  }

  .earlier {
    background: #65625b;
  }

  .letter,
  .small {
    min-width: 16px;
    height: 16px;
    padding: 0 2px;
    font-size: 10px;
  }

  .letter {
    border-radius: 4px;
  }
</style>
