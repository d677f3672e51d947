<script lang="ts">
  import { findPicture } from '../../../core/picture/attached';
  import { likelyFit } from '../../../core/picture/mock-up';
  import type { AttachedPicture } from '../../../core/schema/mark';
  import type { Rect } from '../../../core/schema/node';
  import type { Size } from '../../../core/screen/geometry';
  import { useApp } from '../../state/app';

  const { pictures, size, target }: { pictures?: AttachedPicture[]; size: Size; target?: Rect } =
    $props();
  const { mockUp } = useApp();

  const picture = $derived(findPicture(pictures, mockUp.pictureId));
</script>

{#if picture}
  <div class="row small" role="group" aria-label="Mock-up">
    <label class="row muted">
      Opacity <input class="grow" type="range" step="5" bind:value={mockUp.opacity} />
    </label>
    {#if target}
      <select
        aria-label="Fit the mock-up"
        value={mockUp.fit ?? likelyFit(picture, size, target)}
        onchange={({ currentTarget }) =>
          (mockUp.fit = currentTarget.value === 'target' ? 'target' : 'screen')}
      >
        <option value="screen">Fit to screen</option>
        <option value="target">Fit to pin</option>
      </select>
    {/if}
  </div>
{/if}

<style>
  div {
    flex-wrap: wrap;
    gap: 2px 8px;
  }

  label {
    flex: 1 1 150px;
  }

  input,
  select {
    min-height: 28px;
  }

  input {
    width: 0;
    padding: 0;
    accent-color: var(--ink);
  }
</style>
