<script lang="ts">
  import EyeOff from '@lucide/svelte/icons/eye-off';
  import Redo from '@lucide/svelte/icons/redo-2';
  import SquareDashed from '@lucide/svelte/icons/square-dashed';
  import Undo from '@lucide/svelte/icons/undo-2';
  import ZoomIn from '@lucide/svelte/icons/zoom-in';
  import ZoomOut from '@lucide/svelte/icons/zoom-out';
  import type { DraftWorkspace } from '../../core/schema/draft';
  import { isComposing, isTextField } from '../frame/keys';
  import { attempt } from '../frame/notices.svelte';
  import { covering } from '../privacy/covering.svelte';
  import { focusPicture } from '../stage/tool';
  import { zoom } from '../stage/zoom.svelte';
  import { saveDraft } from './finish.svelte';
  import { addArea } from './pin-tool';
  import { pins } from './pins.svelte';

  const { draft }: { draft: DraftWorkspace } = $props();

  const workspaceId = $derived(draft.workspaceId);
  $effect(() => {
    void workspaceId;
    zoom.reset();
    covering.armed = false;
    focusPicture();
  });

  /** The keys that work wherever the focus is. A field with text in it keeps its own undo. */
  function shortcut(event: KeyboardEvent): (() => void) | undefined {
    const { target, shiftKey } = event;
    const key = event.key.toLowerCase();
    if (event.ctrlKey || event.metaKey) {
      if (key === 'enter') return () => attempt(() => saveDraft({ closes: true, collects: true }));
      if (isTextField(target) && target.value) return undefined;
      if (key === 'y' || (key === 'z' && shiftKey)) return () => pins.redo();
      return key === 'z' ? () => pins.undo() : undefined;
    }
    if (isTextField(target)) return undefined;
    if (key === '+' || key === '=') return () => zoom.step(1);
    if (key === '-') return () => zoom.step(-1);
    return key === '0' ? () => zoom.reset() : undefined;
  }

  function onkeydown(event: KeyboardEvent): void {
    const run =
      isComposing(event) || document.querySelector('dialog') ? undefined : shortcut(event);
    if (!run) return;
    event.preventDefault();
    run();
    // Undo can remove the field that had the focus.
    if (!pins.selected && isTextField(event.target)) focusPicture();
  }
</script>

<svelte:window {onkeydown} />

<button
  class="icon"
  aria-label="Undo"
  title="Undo (Ctrl+Z)"
  disabled={draft.history.undoStack.length === 0}
  onclick={() => pins.undo()}
>
  <Undo />
</button>
<button
  class="icon"
  aria-label="Redo"
  title="Redo (Ctrl+Shift+Z)"
  disabled={draft.history.redoStack.length === 0}
  onclick={() => pins.redo()}
>
  <Redo />
</button>
<span class="divider"></span>
<button
  class="icon"
  aria-label="Mark an area"
  title="Mark an area (A), or drag on the picture"
  onclick={addArea}
>
  <SquareDashed />
</button>
<button
  class="icon"
  aria-label="Cover a region"
  aria-pressed={covering.armed}
  title="Cover something private (C)"
  onclick={() => (covering.armed = !covering.armed)}
>
  <EyeOff />
</button>
<span class="divider"></span>
<button
  class="icon"
  aria-label="Zoom out"
  title="Zoom out (-)"
  disabled={zoom.factor === 1}
  onclick={() => zoom.step(-1)}
>
  <ZoomOut />
</button>
<button class="quiet level" title="Fit (0)" onclick={() => zoom.reset()}>
  {zoom.factor === 1 ? 'Fit' : `${zoom.factor}×`}
</button>
<button
  class="icon"
  aria-label="Zoom in"
  title="Zoom in (+)"
  disabled={zoom.atMost}
  onclick={() => zoom.step(1)}
>
  <ZoomIn />
</button>

<style>
  .divider {
    width: 1px;
    height: 16px;
    margin: 0 4px;
    background: var(--edge);
  }

  [aria-pressed='true'],
  [aria-pressed='true']:hover:enabled {
    background: var(--ink);
    color: var(--panel);
  }

  .level {
    width: 40px;
    padding: 0;
    color: var(--muted);
    font-size: 12.5px;
  }
</style>
