<script lang="ts">
  import { useApp } from '../../state/app';
  import type { ToolName } from '../../state/sketch.svelte';
  import { isMovable } from './tools/move';

  const { pins } = useApp();
  const { sketch } = pins;

  const hints: Record<ToolName, string> = $derived({
    select: '',
    add: 'Click another element, or use the arrow keys and Enter.',
    arrow: 'Drag an arrow, or use the arrow keys and Enter at each end.',
    move: isMovable(pins.selected)
      ? 'Drag it or a handle, or use the arrow keys. Shift resizes.'
      : 'Drag an element to where it should be.',
    eyedropper: 'Click a colour, or use the arrow keys and Enter.',
    cover: 'Click or drag over what nobody else should see.',
  });
  const hint = $derived(sketch.refusal ?? hints[sketch.tool]);
</script>

<div aria-live="polite">
  {#if hint}<p class={{ refused: sketch.refusal }}>{hint}</p>{/if}
</div>

<style>
  div {
    position: absolute;
    z-index: 3;
    top: 100%;
    right: 0;
    left: 0;
    display: flex;
    justify-content: center;
    pointer-events: none;
  }

  p {
    padding: 1px 10px;
    border: 1px solid var(--line);
    border-radius: 10px;
    background: var(--panel);
    font-size: 12px;
    text-align: center;
  }

  .refused {
    background: var(--warn-ground);
    color: var(--warn);
  }
</style>
