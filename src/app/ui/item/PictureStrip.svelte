<script lang="ts">
  import Layers from '@lucide/svelte/icons/layers';
  import X from '@lucide/svelte/icons/x';
  import type { AttachedPicture } from '../../../core/schema/mark';
  import { deletePicture, type PictureOwner } from '../../../workflows/page/attached-pictures';
  import { useApp } from '../../state/app';
  import AttachedImage from './AttachedImage.svelte';

  interface Props {
    owner: PictureOwner;
    pictures?: AttachedPicture[];
    /** Offers to lay each over the screen, where a `MockUpOverlay` is on show. */
    overlays?: boolean;
    /** Offers to remove each at once. Without it that is done in the large view. */
    onremoved?(): void;
  }

  const { owner, pictures = [], overlays, onremoved }: Props = $props();
  const app = useApp();
  const { attaching, mockUp, attempt } = app;
</script>

{#if pictures.length > 0}
  <ul aria-label="Attached pictures">
    {#each pictures as picture, at (picture.pictureId)}
      {const { pictureId } = $derived(picture)}
      {const name = $derived(picture.name ?? `picture ${at + 1}`)}
      <li>
        <button
          class="thumbnail"
          aria-label="View {name}"
          title="{picture.name ?? 'Pasted picture'}, {picture.width}×{picture.height}"
          onclick={() => attaching.view({ owner, pictureId })}
        >
          <span class="checkered" style:--ratio={picture.width / picture.height}>
            <AttachedImage sessionId={owner.sessionId} {picture} alt="" />
          </span>
        </button>
        {#if onremoved}
          <button
            class="corner remove"
            aria-label="Remove {name}"
            title="Remove"
            onclick={() => attempt(() => deletePicture(app, owner, pictureId).then(onremoved))}
          >
            <X />
          </button>
        {/if}
        {#if overlays}
          <button
            class="corner overlay"
            aria-label="Lay {name} over the screen"
            title="Lay over the screen"
            aria-pressed={mockUp.pictureId === pictureId}
            onclick={() => mockUp.toggle(pictureId)}
          >
            <Layers />
          </button>
        {/if}
      </li>
    {/each}
  </ul>
{/if}

<style>
  ul {
    display: flex;
    flex-wrap: wrap;
    gap: 14px 11px;
    padding: 4px 0;
    white-space: normal;
  }

  li {
    position: relative;
  }

  .thumbnail {
    display: flex;
    width: 62px;
    height: 62px;
    background: var(--sunken);
    padding: 0;
    overflow: hidden;
    cursor: zoom-in;
  }

  .checkered {
    width: min(100%, 100% * var(--ratio));
    height: min(100%, 100% / var(--ratio));
  }

  /* The note about a missing file needs the whole square. */
  .checkered:not(:has(:global(img))) {
    width: 100%;
    height: 100%;
    background: none;
  }

  .corner {
    position: absolute;
    right: -7px;
    width: 24px;
    min-height: 24px;
    padding: 0;
    border-radius: 50%;
    box-shadow: 0 1px 2px #0003;
  }

  .corner :global(.lucide) {
    width: 13px;
    height: 13px;
  }

  .remove {
    top: -6px;
  }

  .overlay {
    bottom: -6px;
  }

  .overlay[aria-pressed='true']:is(:enabled, :hover) {
    border-color: var(--ink);
    background: var(--ink);
    color: var(--panel);
  }
</style>
