<script lang="ts">
  import { screenPicture } from '../../core/session/layout';
  import type { Rect } from '../../core/schema/node';
  import type { Screen } from '../../core/schema/screen';
  import { canvasSize } from '../../core/screen/screen';
  import { loadArtifact } from '../../storage/sessions';
  import { sessions } from '../sessions/sessions.svelte';
  import Outline from '../stage/Outline.svelte';
  import { showBlob } from '../stage/show-blob';

  interface Props {
    label: string;
    screen: Screen;
    /** For a capture that is not stored. */
    picture?: Blob;
    box?: Rect;
  }

  const { label, screen, picture, box }: Props = $props();

  const size = $derived(canvasSize(screen));
  const sessionId = $derived(sessions.current?.sessionId ?? '');
  const key = $derived(screenPicture(screen.screenId));
  const loading = $derived(picture ?? loadArtifact(sessionId, key));
</script>

<!-- As large as its container allows, at the picture's own shape. -->
<div
  style:aspect-ratio="{size.width} / {size.height}"
  style:width="min(100cqw, {(100 * size.width) / size.height}cqh)"
>
  {#await loading then blob}
    {#if blob}<img alt={label} draggable="false" {@attach showBlob(blob)} />{:else}<p class="muted">
        No picture
      </p>{/if}
  {/await}
  {#if box}<Outline kind="selected" {box} {size} />{/if}
</div>

<style>
  div {
    position: relative;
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
