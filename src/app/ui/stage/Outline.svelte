<script lang="ts">
  import type { Snippet } from 'svelte';
  import type { Rect } from '../../../core/schema/node';
  import type { Size } from '../../../core/screen/geometry';

  interface Props {
    box: Rect;
    /** The picture's size. The outline is laid out in shares of it, so it fits at any zoom. */
    size: Size;
    kind: 'pin' | 'selected' | 'earlier' | 'hover' | 'faint' | 'unlined';
    dashed?: boolean;
    /** Scrolls a zoomed picture to it. */
    reveal?: boolean;
    children?: Snippet;
  }

  const { box, size, kind, dashed = false, reveal = false, children }: Props = $props();

  function keepInView(element: HTMLElement): void {
    if (reveal && box) element.scrollIntoView({ block: 'nearest', inline: 'nearest' });
  }
</script>

<div
  class={['outline', kind, { dashed }]}
  style:left="{(100 * box.left) / size.width}%"
  style:top="{(100 * box.top) / size.height}%"
  style:width="{(100 * (box.right - box.left)) / size.width}%"
  style:height="{(100 * (box.bottom - box.top)) / size.height}%"
  {@attach keepInView}
>
  {@render children?.()}
</div>

<style>
  .outline {
    --colour: var(--pin);
    position: absolute;
    border-radius: 2px;
    outline: 1.5px solid var(--colour);
    box-shadow: 0 0 0 2.5px #fff9;
  }

  .dashed {
    outline-style: dashed;
  }

  /* No tint: the request may be about this element's colour. */
  .selected {
    outline-width: 2.5px;
  }

  .hover {
    --colour: var(--hover);
    z-index: 2;
    background: color-mix(in srgb, var(--colour) 10%, transparent);
  }

  .earlier {
    --colour: #65625b;
  }

  .unlined {
    outline: none;
    box-shadow: none;
  }

  .faint {
    outline: 1px solid #6f9fe8;
    box-shadow: none;
  }
</style>
