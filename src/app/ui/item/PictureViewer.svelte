<script lang="ts">
  import EyeOff from '@lucide/svelte/icons/eye-off';
  import Trash from '@lucide/svelte/icons/trash';
  import ZoomIn from '@lucide/svelte/icons/zoom-in';
  import { findPicture } from '../../../core/picture/attached';
  import {
    coverPicture,
    deletePicture,
    picturesOwnedBy,
    type PictureOwner,
  } from '../../../workflows/page/attached-pictures';
  import { useApp } from '../../state/app';
  import Dialog from '../Dialog.svelte';
  import IconButton from '../IconButton.svelte';
  import AttachedImage from './AttachedImage.svelte';
  import RegionPicker from './RegionPicker.svelte';

  const { owner, pictureId }: { owner: PictureOwner; pictureId: string } = $props();
  const app = useApp();
  const { attaching, sessions, attempt } = app;

  let covering = $state(false);
  let zoomed = $state(false);
  const picture = $derived(findPicture(picturesOwnedBy(app, owner), pictureId));
  const close = (): void => attaching.view(undefined);

  $effect(() => {
    if (!picture) close();
  });
</script>

{#if picture}
  {const { name = 'Pasted picture', width, height } = $derived(picture)}
  <Dialog title={name} hide="Close picture" width="880px" onclose={close}>
    {#snippet actions()}
      <IconButton
        icon={ZoomIn}
        label="Zoom in"
        aria-pressed={zoomed}
        onclick={() => (zoomed = !zoomed)}
      />
      {#if !sessions.locked}
        <IconButton
          icon={EyeOff}
          label="Cover a region"
          aria-pressed={covering}
          onclick={() => (covering = !covering)}
        />
        <IconButton
          icon={Trash}
          label="Delete picture"
          onclick={() => attempt(() => deletePicture(app, owner, pictureId))}
        />
      {/if}
    {/snippet}
    <!-- svelte-ignore a11y_no_noninteractive_tabindex -->
    <div class="room" role="group" aria-label="Picture" tabindex="0">
      <div
        class="picture checkered"
        style:aspect-ratio="{width} / {height}"
        style:width={zoomed
          ? `max(${width}px, 100%)`
          : `min(100%, ${Math.max(width, 240)}px, var(--most) * ${width / height})`}
      >
        <AttachedImage sessionId={owner.sessionId} {picture} alt={name} />
        {#if covering}
          <RegionPicker
            size={picture}
            onpick={(region) => attempt(() => coverPicture(app, owner, pictureId, region))}
          />
        {/if}
      </div>
    </div>
    <p class="muted small" aria-live="polite">
      {covering
        ? 'Drag over what to hide. Or move a box with the arrow keys, size it with Shift, and press Enter.'
        : `${width}×${height} px${picture.covers ? ', partly covered' : ''}`}
    </p>
  </Dialog>
{/if}

<style>
  .room {
    --most: max(140px, 100dvh - 200px);
    max-height: calc(var(--most) + 8px);
    padding: 4px;
    overflow: auto;
  }

  .picture {
    position: relative;
    margin: auto;
    box-shadow: 0 0 0 1px var(--line);
  }
</style>
