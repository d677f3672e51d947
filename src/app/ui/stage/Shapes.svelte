<script lang="ts">
  import { boundsOfShape, strokesOf, type MarkShape } from '../../../core/marks/shapes';
  import type { Point } from '../../../core/schema/node';
  import { centreOf, point, type Size } from '../../../core/screen/geometry';
  import Outline from './Outline.svelte';

  interface Props {
    shapes: MarkShape[];
    size: Size;
    /** CSS pixels for each pixel of the picture. */
    scale: number;
    kind: 'pin' | 'selected' | 'earlier' | 'hover';
    labelled?: boolean;
  }

  const { shapes, size, scale, kind, labelled }: Props = $props();

  /** In CSS pixels. */
  const LABEL = { height: 18, perLetter: 6.2, padding: 10, away: 7 };

  function pathOf(shape: Extract<MarkShape, { from: Point }>): string {
    const runs = strokesOf(shape, (shape.kind === 'arrow' ? 9 : 7) / scale);
    return runs
      .map((run) => `M${run.map((at) => `${at.xInWindow} ${at.yInWindow}`).join('L')}`)
      .join('');
  }

  /** The middle of a label, which stands off what it tells of and stays on the picture. */
  function labelAt(shape: MarkShape, label: string): Point {
    // The label of a move goes with its ghost, which the arrow would otherwise lie under.
    const ghost = shapes.find((other) => other.kind === 'box' && other.index === shape.index);
    const box = boundsOfShape(ghost ?? shape);
    const halfWidth = (label.length * LABEL.perLetter + LABEL.padding) / 2 / scale;
    const halfHeight = LABEL.height / 2 / scale;
    const away = (LABEL.away * (shape.kind === 'swatch' ? 1.6 : 1)) / scale;
    const { xInWindow: x, yInWindow: y } = centreOf(box);
    if (shape.kind === 'ruler' && box.left === box.right && box.top < box.bottom) {
      const fits = x + away + 2 * halfWidth < size.width;
      return point(x + (fits ? 1 : -1) * (away + halfWidth), y);
    }
    const fits = box.bottom + away + 2 * halfHeight < size.height;
    return point(
      Math.max(halfWidth, Math.min(x, size.width - halfWidth)),
      fits ? box.bottom + away + halfHeight : box.top - away - halfHeight,
    );
  }

  function styleOf({ xInWindow, yInWindow }: Point): { left: string; top: string } {
    return { left: `${xInWindow * scale}px`, top: `${yInWindow * scale}px` };
  }
</script>

<div class={kind === 'selected' ? 'pin' : kind}>
  <svg viewBox="0 0 {size.width} {size.height}" preserveAspectRatio="none" aria-hidden="true">
    {#each shapes as shape, index (index)}
      {#if 'from' in shape}
        <path class={['halo', shape.kind]} d={pathOf(shape)} />
        <path class={shape.kind} d={pathOf(shape)} />
      {/if}
    {/each}
  </svg>
  {#each shapes as shape, index (index)}
    {#if shape.kind === 'box'}
      <Outline
        kind={kind === 'selected' ? 'pin' : kind}
        box={shape.bounds}
        {size}
        dashed={shape.role !== 'element'}
      />
    {:else if shape.kind === 'swatch'}
      {const { left, top } = $derived(styleOf(shape.at))}
      <span class="swatch" style:left style:top style:background={shape.colour}></span>
    {/if}
    {#if labelled && shape.label && (shape.kind !== 'box' || shape.role === 'place')}
      {const { left, top } = $derived(styleOf(labelAt(shape, shape.label)))}
      <span class="label" style:left style:top>{shape.label}</span>
    {/if}
  {/each}
</div>

<style>
  div,
  svg {
    position: absolute;
    inset: 0;
    width: 100%;
    height: 100%;
    overflow: visible;
  }

  .pin {
    --colour: var(--pin);
  }

  .earlier {
    --colour: #65625b;
  }

  .hover {
    --colour: var(--hover);
    z-index: 2;
  }

  path {
    --width: 1.25px;
    fill: none;
    stroke: var(--colour);
    stroke-width: var(--width);
    stroke-linecap: round;
    stroke-linejoin: round;
    vector-effect: non-scaling-stroke;
  }

  .arrow {
    --width: 2.25px;
  }

  .halo {
    stroke: #fffc;
    stroke-width: calc(var(--width) + 2px);
  }

  span {
    position: absolute;
    z-index: 1;
    translate: -50% -50%;
  }

  .swatch {
    width: 12px;
    height: 12px;
    border-radius: 50%;
    box-shadow:
      0 0 0 1.5px #fff,
      0 0 0 3px var(--colour);
  }

  .label {
    padding: 0 5px;
    border-radius: 4px;
    background: var(--colour);
    color: #fff;
    font-size: 11px;
    font-variant-numeric: tabular-nums;
    font-weight: 500;
    line-height: 18px;
    white-space: nowrap;
  }
</style>
