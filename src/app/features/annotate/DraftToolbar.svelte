<script lang="ts">
  import EyeOff from '@lucide/svelte/icons/eye-off';
  import Move from '@lucide/svelte/icons/move';
  import Arrow from '@lucide/svelte/icons/move-up-right';
  import Pipette from '@lucide/svelte/icons/pipette';
  import Redo from '@lucide/svelte/icons/redo-2';
  import SquareDashed from '@lucide/svelte/icons/square-dashed';
  import StickyNote from '@lucide/svelte/icons/sticky-note';
  import Undo from '@lucide/svelte/icons/undo-2';
  import type { DraftWorkspace } from '../../../core/schema/draft';
  import { saveDraft } from '../../../workflows/page/save';
  import { undoRecapture } from '../../../workflows/page/recapture';
  import { focusPicture } from '../../browser/focus';
  import { isComposing, isTextField, letterOf } from '../../browser/keys';
  import { useApp } from '../../state/app';
  import IconButton from '../../ui/IconButton.svelte';
  import ZoomControls from '../../ui/ZoomControls.svelte';
  import ToolHint from './ToolHint.svelte';
  import { addArea, toggleTool } from './tools/commands';

  const { draft }: { draft: DraftWorkspace } = $props();
  const app = useApp();
  const { pins, zoom, attempt } = app;

  const MARKERS = [
    ['arrow', Arrow, 'Draw an arrow', 'R'],
    ['move', Move, 'Move or resize', 'M'],
    ['eyedropper', Pipette, 'Pick a colour', 'I'],
  ] as const;

  const workspaceId = $derived(draft.workspaceId);
  $effect(() => {
    void workspaceId;
    zoom.reset();
    pins.sketch.use('select');
    focusPicture();
  });

  /** A recapture is the step before all others. */
  function undo(): void {
    if (draft.history.undoStack.length > 0) pins.undo();
    else attempt(() => undoRecapture(app));
  }

  /** The keys that work wherever the focus is. A field with text in it keeps its own undo. */
  function shortcut(event: KeyboardEvent): (() => void) | undefined {
    const { key, target, shiftKey } = event;
    const letter = letterOf(event);
    // Windows reports AltGr as Ctrl and Alt.
    if ((event.ctrlKey || event.metaKey) && !event.altKey) {
      if (key === 'Enter' && !event.repeat) return () => attempt(() => saveDraft(app, 'done'));
      if (isTextField(target) && target.value) return undefined;
      if (letter === 'Y' || (letter === 'Z' && shiftKey)) return () => pins.redo();
      return letter === 'Z' ? undo : undefined;
    }
    if (isTextField(target)) return undefined;
    if (key === '+' || key === '=') return () => zoom.step(1);
    if (key === '-') return () => zoom.step(-1);
    return key === '0' ? () => zoom.reset() : undefined;
  }

  function onkeydown(event: KeyboardEvent): void {
    const taken = event.defaultPrevented || isComposing(event) || document.querySelector('dialog');
    const run = taken ? undefined : shortcut(event);
    if (!run) return;
    event.preventDefault();
    run();
  }

  // Undo can remove what had the focus, or disable its own button.
  $effect(() => {
    void [draft.history, zoom.factor, pins.selected];
    const { activeElement, body } = document;
    if (activeElement === body || activeElement?.matches(':disabled')) focusPicture();
  });
</script>

<svelte:window {onkeydown} />

<div class="tools">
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
  {#each MARKERS as [tool, icon, label, key] (tool)}
    <IconButton
      {icon}
      {label}
      title="{label} ({key})"
      aria-pressed={pins.sketch.tool === tool}
      onclick={() => toggleTool(pins, tool)}
    />
  {/each}
  <IconButton
    icon={StickyNote}
    label="Note on the whole screen"
    title="Note on the whole screen (N)"
    onclick={() => pins.noteScreen()}
  />
  <IconButton
    icon={EyeOff}
    label="Cover a region"
    aria-pressed={pins.sketch.tool === 'cover'}
    title="Cover something private (C)"
    onclick={() => toggleTool(pins, 'cover')}
  />
  <span class="divider"></span>
  <ZoomControls hasKeys />
  <ToolHint />
</div>

<style>
  .tools {
    position: relative;
    display: flex;
    flex: 0 1 auto;
    align-items: center;
    justify-content: center;
    gap: 2px;
    min-width: 0;

    /* In a narrow window the buttons shrink, so that all stay in one row. */
    > :global(button) {
      flex: 0 1 auto;
      min-width: 24px;
    }
  }

  .divider {
    flex: none;
    width: 1px;
    height: 16px;
    margin: 0 2px;
    background: var(--edge);
  }
</style>
