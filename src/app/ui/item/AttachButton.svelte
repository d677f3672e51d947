<script lang="ts">
  import ImagePlus from '@lucide/svelte/icons/image-plus';
  import Loader from '@lucide/svelte/icons/loader-circle';
  import { attachPictures, type PictureOwner } from '../../../workflows/page/attached-pictures';
  import { useApp } from '../../state/app';
  import FileInput from '../FileInput.svelte';

  interface Props {
    owner: PictureOwner;
    /** Gives the focus back to the comment, or the next letters would run as shortcuts. */
    onchosen(): void;
  }

  const { owner, onchosen }: Props = $props();
  const app = useApp();
  const { attaching, attempt } = app;

  let input: FileInput;

  function onpick(files: File[]): void {
    attempt(() => attachPictures(app, owner, files));
    onchosen();
  }
</script>

<button
  class="icon"
  aria-label="Attach a picture"
  title="Attach a picture. You can also paste or drop one."
  aria-busy={attaching.busy}
  onclick={() => input.open()}
>
  {#if attaching.busy}<Loader class="spin" />{:else}<ImagePlus />{/if}
</button>
<FileInput bind:this={input} multiple accept="image/png,image/jpeg,image/webp,image/gif" {onpick} />
