<script lang="ts">
  import type { ComponentProps } from 'svelte';
  import { canvasSize } from '../../../core/screen/screen';
  import ScreenPicture from '../../ui/stage/ScreenPicture.svelte';

  type Side = ComponentProps<typeof ScreenPicture> & { label: string };

  const {
    before,
    after,
    slides = false,
  }: { before: Side; after?: Side; slides?: boolean } = $props();

  let split = $state(50);
  const size = $derived(canvasSize(before.screen));
</script>

{#if slides && after}
  <div class="sides">
    <figure>
      <figcaption class="muted small">
        {before.label} on the left, {after.label.toLowerCase()} on the right
      </figcaption>
      <div class="room">
        <div class="layers" style:width="min(100cqw, {(100 * size.width) / size.height}cqh)">
          <ScreenPicture fits {...before} />
          <div class="over" style:clip-path="inset(-4px -4px -4px {split}%)">
            <ScreenPicture fits {...after} />
          </div>
          <div class="divide" style:left="{split}%"></div>
          <input type="range" aria-label="Divide between before and after" bind:value={split} />
        </div>
      </div>
    </figure>
  </div>
{:else}
  <div class="sides">
    {#each after ? [before, after] : [before] as side, index (index)}
      <figure
        style:max-width="calc(100cqh * {canvasSize(side.screen).width /
          canvasSize(side.screen).height})"
      >
        <figcaption class="muted small clip">{side.label}</figcaption>
        <div class="room"><ScreenPicture fits {...side} /></div>
      </figure>
    {/each}
  </div>
{/if}

<style>
  .sides {
    display: flex;
    justify-content: center;
    gap: 12px;
    margin: 6px 20px 20px;
    container-type: size;
  }

  figure {
    display: grid;
    flex: 1;
    grid-template: auto minmax(0, 1fr) / minmax(0, 1fr);
    gap: 6px;
    min-width: 0;
    margin: 0;
    text-align: center;
  }

  .room {
    display: grid;
    place-items: start center;
    container-type: size;
  }

  .layers {
    position: relative;
  }

  .over,
  input {
    position: absolute;
    inset: 0;
  }

  .over {
    container-type: size;
    border-radius: 6px;
    background: var(--sunken);
  }

  input {
    width: 100%;
    height: 100%;
    margin: 0;
    opacity: 0;
    cursor: ew-resize;
  }

  .divide {
    position: absolute;
    top: 0;
    bottom: 0;
    width: 2px;
    margin-left: -1px;
    background: var(--hover);
  }

  .divide::after {
    content: '';
    position: absolute;
    top: 50%;
    left: -10px;
    width: 22px;
    height: 22px;
    border: 3px solid #fff;
    border-radius: 50%;
    background: var(--hover);
    box-sizing: border-box;
    box-shadow: 0 1px 4px #0005;
  }

  .layers:has(:focus-visible) .divide::after {
    outline: 2px solid var(--focus);
  }
</style>
