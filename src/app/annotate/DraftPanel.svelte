<script lang="ts">
  import LoaderCircle from '@lucide/svelte/icons/loader-circle';
  import { pinNumbers } from '../../core/draft/save';
  import { revise } from '../../core/draft/workspace';
  import type { DraftWorkspace } from '../../core/schema/draft';
  import { counted } from '../../core/text';
  import { capturing } from '../capture/freeze.svelte';
  import NameField from '../frame/NameField.svelte';
  import { attempt } from '../frame/notices.svelte';
  import { covering } from '../privacy/covering.svelte';
  import { sessions } from '../sessions/sessions.svelte';
  import CaptureNotes from './CaptureNotes.svelte';
  import { drafts } from './drafts.svelte';
  import { discardDraft, finishing, saveDraft } from './finish.svelte';
  import PinEditor from './PinEditor.svelte';
  import { pins } from './pins.svelte';

  const { draft }: { draft: DraftWorkspace } = $props();

  const numbers = $derived(sessions.current ? pinNumbers(sessions.current, draft) : []);
  const busy = $derived(finishing.busy || capturing.again);

  async function rename(displayName: string): Promise<void> {
    const { screenId } = draft.screen;
    drafts.update((open) => revise(open, { screen: { ...open.screen, displayName } }));
    if (!sessions.current?.screens.some((screen) => screen.screenId === screenId)) return;
    await sessions.change(() => [{ type: 'web.renameScreen', payload: { screenId, displayName } }]);
  }
</script>

<section class="stack" aria-label="Pins" aria-busy={draft.lifecycle === 'capturing'}>
  <div class="row">
    <div class="grow name">
      <NameField
        label="Screen name"
        value={draft.screen.displayName}
        onrename={(name) => attempt(() => rename(name))}
      />
    </div>
    <button class="quiet" disabled={busy} onclick={() => attempt(() => discardDraft(draft))}>
      Discard
    </button>
    <button
      class="primary"
      title="Save this screen (Ctrl+Enter)"
      disabled={busy}
      onclick={() => attempt(() => saveDraft({ closes: true, collects: true }))}
    >
      {#if busy && draft.lifecycle !== 'conflict'}<LoaderCircle class="spin" />{/if}Done
    </button>
  </div>
  {#if drafts.waiting.length > 0}
    <p class="muted small">{counted(drafts.waiting.length, 'more capture')} after this one</p>
  {/if}

  <CaptureNotes {draft} />
  {#if covering.armed}<p class="caution" role="status">
      Click or drag over what nobody else should see.
    </p>{/if}

  {#if draft.items.length === 0}
    <div class="stack empty">
      {#if pins.tree.all.length > 0 || draft.lifecycle === 'capturing'}
        <p>Click an element, or drag to mark an area.</p>
        <p class="muted small">
          From the keyboard: the arrow keys move between elements, <kbd>Enter</kbd> pins one, and
          <kbd>A</kbd> marks an area.
        </p>
      {:else}
        <p>Click a point, or drag to mark an area.</p>
        <p class="muted small">
          From the keyboard: <kbd>A</kbd> marks an area, and the arrow keys move it.
        </p>
      {/if}
    </div>
  {:else}
    <ol class="stack">
      {#each draft.items as pin, index (pin.draftItemId)}
        <li class={['card', { selected: pin === pins.selected }]}>
          {#if pin === pins.selected}
            <PinEditor {draft} {pin} number={numbers[index]} />
          {:else}
            <button class="quiet summary" onclick={() => pins.write(pin)}>
              <span class="number">{numbers[index]}</span>
              <span class="grow">
                <span class="muted small clip line">{pin.label}</span>
                <span class={['clip line', { unwritten: !pin.comment.trim() }]}>
                  {pin.comment.trim() || 'Nothing written yet'}
                </span>
              </span>
              {#if pin.unplaced}<span class="tag unwritten">Check place</span>{/if}
              {#if pin.severity === 'high'}<span class="tag">High</span>{/if}
            </button>
          {/if}
        </li>
      {/each}
    </ol>
  {/if}
</section>

<style>
  section {
    padding: 12px 14px 16px;
  }

  .name {
    margin-left: -7px;
  }

  .empty {
    gap: 6px;
    padding: 18px;
    border: 1px dashed var(--edge);
    border-radius: 10px;
  }

  ol {
    gap: 8px;
  }

  li {
    border-radius: 10px;
  }

  .selected {
    border-color: var(--edge);
    box-shadow: 0 2px 10px #00000012;
  }

  .summary {
    gap: 10px;
    width: 100%;
    padding: 8px 11px;
    font-weight: 400;
    text-align: left;
  }

  .line {
    display: block;
  }

  .unwritten {
    color: var(--warn);
  }
</style>
