<script lang="ts">
  import EyeOff from '@lucide/svelte/icons/eye-off';
  import Redo from '@lucide/svelte/icons/redo-2';
  import SquareDashed from '@lucide/svelte/icons/square-dashed';
  import Undo from '@lucide/svelte/icons/undo-2';
  import ZoomIn from '@lucide/svelte/icons/zoom-in';
  import ZoomOut from '@lucide/svelte/icons/zoom-out';
  import type { DraftWorkspace } from '../../../core/schema/draft';
  import { saveDraft } from '../../../workflows/page/save';
  import { undoRecapture } from '../../../workflows/page/recapture';
  import { focusPicture } from '../../browser/focus';
  import { isComposing, isTextField } from '../../browser/keys';
  import { useApp } from '../../state/app';
  import IconButton from '../../ui/IconButton.svelte';
  import { addArea } from './pin-tool';

  const { draft }: { draft: DraftWorkspace } = $props();
  const app = useApp();
  const { pins, zoom, attempt } = app;

  const workspaceId = $derived(draft.workspaceId);
  $effect(() => {
    void workspaceId;
    zoom.reset();
    pins.setCovering(false);
    focusPicture();
  });

  /** A recapture is the step before all others. */
  function undo(): void {
    if (draft.history.undoStack.length > 0) pins.undo();
    else attempt(() => undoRecapture(app));
  }

  /** The keys that work wherever the focus is. A field with text in it keeps its own undo. */
  function shortcut(event: KeyboardEvent): (() => void) | undefined {
    const { target, shiftKey } = event;
    const key = event.key.toLowerCase();
    if (event.ctrlKey || event.metaKey) {
      if (key === 'enter' && !event.repeat) return () => attempt(() => saveDraft(app, 'done'));
      if (isTextField(target) && target.value) return undefined;
      if (key === 'y' || (key === 'z' && shiftKey)) return () => pins.redo();
      return key === 'z' ? undo : undefined;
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

<IconButton
  icon={Undo}
  label="Undo"
  title="Undo (Ctrl+Z)"
  disabled={draft.history.undoStack.length === 0 && !app.drafts.beforeRecapture}
  onclick={undo}
/>
<IconButton
  icon={Redo}
  label="Redo"
  title="Redo (Ctrl+Shift+Z)"
  disabled={draft.history.redoStack.length === 0}
  onclick={() => pins.redo()}
/>
<span class="divider"></span>
<IconButton
  icon={SquareDashed}
  label="Mark an area"
  title="Mark an area (A), or drag on the picture"
  onclick={() => addArea(pins)}
/>
<IconButton
  icon={EyeOff}
  label="Cover a region"
  aria-pressed={pins.covering}
  title="Cover something private (C)"
  onclick={() => pins.setCovering(!pins.covering)}
/>
<span class="divider"></span>
<IconButton
  icon={ZoomOut}
  label="Zoom out"
  title="Zoom out (-)"
  disabled={zoom.factor === 1}
  onclick={() => zoom.step(-1)}
/>
<button class="quiet level" title="Fit (0)" onclick={() => zoom.reset()}>
  {zoom.factor === 1 ? 'Fit' : `${zoom.factor}×`}
</button>
<IconButton
  icon={ZoomIn}
  label="Zoom in"
  title="Zoom in (+)"
  disabled={zoom.atMost}
  onclick={() => zoom.step(1)}
/>

<style>
  .divider {
    width: 1px;
    height: 16px;
    margin: 0 4px;
    background: var(--edge);
  }

  .level {
    width: 40px;
    padding: 0;
    color: var(--muted);
    font-size: 12.5px;
  }
</style>
