<script lang="ts">
  import { findPicture } from '../../../core/picture/attached';
  import { likelyFit, mockUpBounds } from '../../../core/picture/mock-up';
  import type { AttachedPicture } from '../../../core/schema/mark';
  import type { Rect } from '../../../core/schema/node';
  import type { Size } from '../../../core/screen/geometry';
  import { useApp } from '../../state/app';
  import AttachedImage from './AttachedImage.svelte';

  interface Props {
    sessionId: string;
    /** Those of the selected request. Nothing is drawn unless one of them was chosen. */
    pictures?: AttachedPicture[];
    size: Size;
    target?: Rect;
  }

  const { sessionId, pictures, size, target }: Props = $props();
  const { mockUp } = useApp();

  const picture = $derived(findPicture(pictures, mockUp.pictureId));
</script>

{#if picture}
  {const fit = $derived(mockUp.fit ?? likelyFit(picture, size, target))}
  {const { left, top, right, bottom } = $derived(mockUpBounds(picture, size, fit, target))}
  <div class="screen" style:opacity={mockUp.opacity / 100}>
    <div
      style:left="{(100 * left) / size.width}%"
      style:top="{(100 * top) / size.height}%"
      style:width="{(100 * (right - left)) / size.width}%"
      style:height="{(100 * (bottom - top)) / size.height}%"
    >
      <AttachedImage {sessionId} {picture} alt="Mock-up over the screen" />
    </div>
  </div>
{/if}

<style>
  div {
    position: absolute;
  }

  .screen {
    inset: 0;
    overflow: hidden;
    border-radius: 6px;
    pointer-events: none;
  }
</style>
