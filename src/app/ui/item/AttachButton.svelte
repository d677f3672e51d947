<script lang="ts">
  import ImagePlus from '@lucide/svelte/icons/image-plus';
  import Loader from '@lucide/svelte/icons/loader-circle';
  import { attachPictures, type PictureOwner } from '../../../workflows/page/attached-pictures';
  import { useApp } from '../../state/app';
  import FileInput from '../FileInput.svelte';

  const { owner }: { owner: PictureOwner } = $props();
  const app = useApp();
  const { attaching, attempt } = app;

  let input: FileInput;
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
<FileInput
  bind:this={input}
  multiple
  accept="image/png,image/jpeg,image/webp,image/gif"
  onpick={(files) => attempt(() => attachPictures(app, owner, files))}
/>
