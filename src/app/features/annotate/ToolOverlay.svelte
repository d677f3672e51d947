<script lang="ts">
  import { rulerShape, shapesOf } from '../../../core/marks/shapes';
  import type { Mark } from '../../../core/schema/mark';
  import type { Rect } from '../../../core/schema/node';
  import type { Screen } from '../../../core/schema/screen';
  import { fitInside, spanning } from '../../../core/screen/geometry';
  import { labelOf } from '../../../core/screen/node';
  import { plainKind } from '../../../core/screen/plain-names';
  import { describeSize } from '../../../core/screen/screen';
  import { useApp } from '../../state/app';
  import Outline from '../../ui/stage/Outline.svelte';
  import Shapes from '../../ui/stage/Shapes.svelte';
  import Ghost from './Ghost.svelte';
  import Loupe from './Loupe.svelte';
  import { measurementOf } from './tools/measure';

  /** What the pointer or the keyboard's cursor is on, and what a drag would make. */
  const { screen, scale }: { screen: Screen; scale: number } = $props();
  const { pins } = useApp();
  const { sketch } = pins;

  const size = $derived(pins.tree.size);
  const preview = $derived(sketch.preview);
  const measures = $derived(sketch.tool === 'add' ? pins.hovered !== undefined : sketch.measuring);
  const measurement = $derived(measures && !preview ? measurementOf(pins) : undefined);
  const rulers = $derived(measurement?.rulers.map((ruler) => rulerShape(screen, ruler)) ?? []);

  const sketched = $derived.by(() => {
    if (preview?.kind !== 'arrow' && preview?.kind !== 'place') return [];
    const moves = preview.kind === 'place';
    const mark: Mark = moves ? { kind: 'place', bounds: preview.box } : preview;
    const bounds = moves ? preview.source : spanning(preview.from, preview.to);
    return shapesOf(screen, { bounds, label: '', marks: [mark] });
  });
</script>

{#snippet caption(box: Rect, kind: string, label: string)}
  <span
    class={['caption', { below: box.top < size.height * 0.08, right: box.left > size.width * 0.4 }]}
    role="tooltip"
  >
    <b>{kind}</b>
    {#if label}<span class="clip">{label}</span>{/if}
    <span class="size">{describeSize(screen, box)}</span>
  </span>
{/snippet}

{#if preview?.kind === 'place'}<Ghost source={preview.source} box={preview.box} />{/if}
{#each sketch.spotlit as box, at (at)}<Outline kind="hover" {box} {size} reveal={at === 0} />{/each}
{#if measurement?.parent}<Outline kind="faint" box={measurement.parent} {size} />{/if}

<div aria-live={pins.hoveredByKey || sketch.crosshair?.byKey ? 'polite' : 'off'}>
  {#if preview?.kind === 'area'}
    <Outline kind="hover" box={preview.box} {size} dashed>
      {@render caption(preview.box, 'Area', '')}
    </Outline>
  {:else if pins.hovered && !preview}
    {const { node } = $derived(pins.hovered)}
    {const box = $derived(fitInside(node.boundsInWindow, size))}
    <Outline kind="hover" {box} {size} reveal={pins.hoveredByKey}>
      {#if rulers.length === 0}{@render caption(box, plainKind(node, size), labelOf(node))}{/if}
    </Outline>
  {:else if pins.underCursor && !pins.selected && !preview}
    <Outline kind="hover" box={pins.underCursor.bounds} {size} />
  {/if}

  {#if scale > 0 && rulers.length + sketched.length > 0}
    <Shapes kind="hover" shapes={[...rulers, ...sketched]} {size} {scale} labelled />
  {/if}

  {#if sketch.crosshair}
    {const { at, byKey } = $derived(sketch.crosshair)}
    <Outline kind="unlined" box={spanning(at, at)} {size} reveal={byKey}>
      {#if byKey}<span class="crosshair"></span>{/if}
      {#if sketch.tool === 'eyedropper'}<Loupe {at} />{/if}
    </Outline>
  {/if}
</div>

<style>
  .caption {
    position: absolute;
    bottom: calc(100% + 5px);
    left: -2px;
    display: flex;
    gap: 7px;
    width: max-content;
    max-width: 290px;
    padding: 3px 8px;
    border-radius: 6px;
    background: var(--hover);
    color: #fff;
    font-size: 12px;
    white-space: nowrap;
  }

  .below {
    top: min(100% + 5px, 60px);
    bottom: auto;
  }

  .right {
    right: -2px;
    left: auto;
  }

  b {
    font-weight: 600;
  }

  .size {
    font-variant-numeric: tabular-nums;
  }

  .crosshair {
    position: absolute;
    z-index: 2;
    inset: -7px;
    border: 2px solid var(--hover);
    border-radius: 50%;
    box-shadow:
      0 0 0 1.5px #fff,
      inset 0 0 0 1.5px #fff;
  }
</style>
