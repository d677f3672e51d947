<script lang="ts">
  import LoaderCircle from '@lucide/svelte/icons/loader-circle';
  import { pinNumbers } from '../../../core/draft/save';
  import { present } from '../../../core/lists';
  import type { DraftItem, DraftWorkspace } from '../../../core/schema/draft';
  import { counted } from '../../../core/text';
  import { saveDraft, discardDraft, renameDraft } from '../../../workflows/page/save';
  import { useApp } from '../../state/app';
  import Steps from '../../ui/item/Steps.svelte';
  import NameField from '../../ui/NameField.svelte';
  import CaptureNotes from './CaptureNotes.svelte';
  import DensityPicker from './DensityPicker.svelte';
  import { pinReceiver } from './pin-receiver';
  import PinEditor from './PinEditor.svelte';
  import Suggestions from './Suggestions.svelte';

  const { draft }: { draft: DraftWorkspace } = $props();
  const app = useApp();
  const { attaching, drafts, pins, sessions, attempt } = app;

  const numbers = $derived(sessions.current ? pinNumbers(sessions.current, draft) : []);
  const busy = $derived(drafts.job !== undefined);

  function heldBy({ marks, pictures }: DraftItem): string {
    return present([
      marks?.length && counted(marks.length, 'mark'),
      pictures?.length && counted(pictures.length, 'picture'),
    ]).join(', ');
  }
</script>

<section class="stack" aria-label="Pins" aria-busy={draft.lifecycle === 'capturing'}>
  <div class="row top">
    <div class="grow name">
      <NameField
        label="Screen name"
        value={draft.screen.displayName}
        ontype={(name) => renameDraft(app, draft, name)}
      />
    </div>
    <button class="quiet" disabled={busy} onclick={() => attempt(() => discardDraft(app, draft))}>
      Discard
    </button>
    <button
      title="Save this screen (Ctrl+Enter)"
      disabled={busy}
      onclick={() => attempt(() => saveDraft(app, 'done'))}
    >
      {#if busy && draft.lifecycle !== 'conflict'}<LoaderCircle class="spin" />{/if}Done
    </button>
  </div>
  {#if drafts.waiting.length > 0}
    <p class="muted small">{counted(drafts.waiting.length, 'more capture')} after this one</p>
  {/if}

  <CaptureNotes {draft} />
  {#if draft.screen.origin === 'file'}<DensityPicker {draft} />{/if}

  {#if draft.items.length === 0}
    <div class="stack empty">
      {#if pins.tree.all.length > 0 || draft.lifecycle === 'capturing'}
        <p>Click an element, or drag to mark an area.</p>
        <p class="muted small">
          From the keyboard: the arrow keys move between elements, <kbd>Enter</kbd> pins one, and
          <kbd>A</kbd> marks an area.
        </p>
        <p class="muted small">
          Hold <kbd>Alt</kbd> to measure. <kbd>Shift</kbd>-click adds a second element.
        </p>
      {:else}
        <p>Click a point, or drag to mark an area.</p>
        <p class="muted small">
          From the keyboard: <kbd>A</kbd> marks an area, and the arrow keys move it.
        </p>
      {/if}
    </div>
  {:else}
    <ol class="stack close">
      {#each draft.items as pin, index (pin.draftItemId)}
        <li
          class={['card', { selected: pin === pins.selected }]}
          {@attach attaching.receives(() => pinReceiver(app, pin))}
        >
          {#if pin === pins.selected}
            <PinEditor {draft} {pin} number={numbers[index]} />
          {:else}
            {const held = $derived(heldBy(pin))}
            <button class="quiet entry" onclick={() => pins.write(pin)}>
              <span class="number">{numbers[index]}</span>
              <span class="grow">
                <span class="muted small clip block">{pin.label}</span>
                {#if pin.comment.trim() || !held}
                  <span class={['clip block', { warn: !pin.comment.trim() }]}>
                    {pin.comment.trim() || 'Nothing written yet'}
                  </span>
                {/if}
                {#if held}<span class="muted small clip block">{held}</span>{/if}
              </span>
              {#if pin.unplaced}<span class="tag warn">Check place</span>{/if}
              {#if pin.severity === 'high'}<span class="tag">High</span>{/if}
            </button>
          {/if}
        </li>
      {/each}
    </ol>
  {/if}
  <Suggestions {draft} />
  <Steps sessionId={draft.sessionId} screen={draft.screen} />
</section>

<style>
  section {
    padding: 12px 14px 16px;
  }

  .top {
    position: sticky;
    top: 0;
    z-index: 1;
    margin: -8px -14px;
    padding: 8px 14px;
    background: var(--panel);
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

  .entry {
    align-items: center;
  }
</style>
