<script lang="ts">
  import type { AttachedPicture } from '../../../core/schema/mark';
  import { loadAttached } from '../../../workflows/page/attached-pictures';
  import { useApp } from '../../state/app';
  import { showBlob } from '../stage/show-blob';

  const { sessionId, picture, alt }: { sessionId: string; picture: AttachedPicture; alt: string } =
    $props();
  const app = useApp();

  // Props are read through the whole draft or session, so these keep a keystroke from loading it again.
  const owner = $derived(sessionId);
  const pictureId = $derived(picture.pictureId);
  const covers = $derived(picture.covers?.length);
  const loading = $derived.by(() => {
    void [covers, app.sessions.picturesRevision];
    return loadAttached(app, owner, { pictureId }).catch(() => undefined);
  });
</script>

{#await loading then blob}
  {#if blob}
    <img {alt} draggable="false" {@attach showBlob(blob)} />
  {:else}
    <span class="muted small">File missing</span>
  {/if}
{/await}

<style>
  img,
  span {
    display: grid;
    place-items: center;
    width: 100%;
    height: 100%;
    border-radius: inherit;
    object-fit: contain;
    white-space: normal;
    text-align: center;
  }

  span {
    background: var(--sunken);
  }
</style>
