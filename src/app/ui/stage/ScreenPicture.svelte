<script lang="ts">
  import type { Snippet } from 'svelte';
  import { shapesOf } from '../../../core/marks/shapes';
  import type { Marked } from '../../../core/schema/mark';
  import type { Rect } from '../../../core/schema/node';
  import type { Screen } from '../../../core/schema/screen';
  import { canvasSize } from '../../../core/screen/screen';
  import { screenPicture } from '../../../core/session/layout';
  import { useApp } from '../../state/app';
  import type { DrawnPin } from './drawn-pin';
  import PinLayer from './PinLayer.svelte';
  import { showBlob } from './show-blob';

  interface Props {
    sessionId: string;
    screen: Screen;
    /** The requests to draw, each with its own marks. */
    marks?: ({ box: Rect; number?: number; selected?: boolean } & Marked)[];
    label?: string;
    /** For a capture that is not stored. */
    picture?: Blob;
    /** As large as both sides of its container allow. */
    fits?: boolean;
    /** Lies over the picture, under its outlines. */
    children?: Snippet;
  }

  const { sessionId, screen, marks = [], label, picture, fits, children }: Props = $props();
  const { sessions } = useApp();

  const size = $derived(canvasSize(screen));
  const pins = $derived(
    marks.map(({ box, number, selected, ...marked }): DrawnPin => ({
      box,
      number,
      kind: selected ? 'selected' : 'pin',
      shapes: shapesOf(screen, { ...marked, bounds: box, label: '' }),
      labelled: selected || marks.length === 1,
    })),
  );
  // Props are read through the whole session, so these two keep every edit from loading it again.
  const owner = $derived(sessionId);
  const path = $derived(screenPicture(screen.screenId));
  const loading = $derived.by(() => {
    void sessions.picturesRevision;
    return picture ?? sessions.artifact(owner, path);
  });
</script>

<div
  style:aspect-ratio="{size.width} / {size.height}"
  style:width={fits ? `min(100cqw, ${(100 * size.width) / size.height}cqh)` : undefined}
>
  {#await loading then blob}
    {#if blob}
      <img alt={label ?? screen.displayName} draggable="false" {@attach showBlob(blob)} />
    {:else}
      <p class="muted small">No picture</p>
    {/if}
  {/await}
  {@render children?.()}
  {#if pins.length > 0}<PinLayer {pins} {size} overhang={fits ? 14 : 0} />{/if}
</div>

<style>
  div {
    position: relative;
    align-self: start;
    border-radius: 6px;
    background: var(--sunken);
    box-shadow: 0 0 0 1px var(--line);
  }

  img,
  p {
    position: absolute;
    display: grid;
    place-items: center;
    width: 100%;
    height: 100%;
    border-radius: inherit;
  }
</style>
