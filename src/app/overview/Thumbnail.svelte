<script lang="ts">
  import { screenPicture } from '../../core/session/layout';
  import type { Rect } from '../../core/schema/node';
  import type { Screen } from '../../core/schema/screen';
  import { canvasSize } from '../../core/screen/screen';
  import { loadArtifact } from '../../storage/sessions';
  import Outline from '../stage/Outline.svelte';
  import { showBlob } from '../stage/show-blob';

  interface Props {
    sessionId: string;
    screen: Screen;
    marks: { box: Rect; number?: number; selected?: boolean }[];
  }

  const { sessionId, screen, marks }: Props = $props();

  const size = $derived(canvasSize(screen));
  // Props are read through the whole session, so these two keep every edit from loading it again.
  const owner = $derived(sessionId);
  const path = $derived(screenPicture(screen.screenId));
  const picture = $derived(loadArtifact(owner, path));
</script>

<div class="thumbnail" style:aspect-ratio="{size.width} / {size.height}">
  {#await picture then blob}
    {#if blob}
      <img alt={screen.displayName} {@attach showBlob(blob)} />
    {:else}
      <p class="muted small">No picture</p>
    {/if}
  {/await}
  {#each marks as { box, number, selected }, index (index)}
    <Outline kind={selected ? 'selected' : 'pin'} {box} {size} {number} />
  {/each}
</div>

<style>
  .thumbnail {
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
