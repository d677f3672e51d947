<script lang="ts">
  import Trash from '@lucide/svelte/icons/trash';
  import type { DraftItem, DraftWorkspace } from '../../core/schema/draft';
  import { describeSize } from '../../core/screen/screen';
  import { isComposing } from '../frame/keys';
  import Candidates from '../project/Candidates.svelte';
  import { onArrow } from './pin-tool';
  import { COMMENT_ID, pins } from './pins.svelte';
  import ScopeChips from './ScopeChips.svelte';
  import SeverityPicker from './SeverityPicker.svelte';

  const { draft, pin, number }: { draft: DraftWorkspace; pin: DraftItem; number?: number } =
    $props();

  function onkeydown(event: KeyboardEvent): void {
    if (isComposing(event) || event.ctrlKey || event.metaKey) return;
    const finishes = event.key === 'Escape' || (event.key === 'Enter' && !event.shiftKey);
    if (finishes) pins.leave();
    // An empty field has no use for the arrows, so straight after a click they change the scope.
    if (finishes || (pin.comment === '' && onArrow(event))) event.preventDefault();
  }
</script>

<div class="stack">
  <div class="row">
    <span class="number">{number}</span>
    <div class="grow">
      <h2 class="clip" title={pin.label}>{pin.label}</h2>
      <p class="muted small">{describeSize(draft.screen, pin.bounds)}</p>
    </div>
    <button
      class="icon"
      aria-label="Delete pin {number}"
      title="Delete"
      onclick={() => pins.remove(pin)}
    >
      <Trash />
    </button>
  </div>
  {#if pin.unplaced}
    <p class="caution">
      This pin comes from the earlier capture. Check where it points; the arrow keys on the picture
      move it.
    </p>
  {/if}
  <textarea
    id={COMMENT_ID}
    aria-label="Comment"
    placeholder="What should change?"
    readonly={draft.lifecycle === 'saving'}
    value={pin.comment}
    oninput={(event) => pins.change({ comment: event.currentTarget.value })}
    {onkeydown}></textarea>
  <SeverityPicker value={pin.severity} onchange={(severity) => pins.change({ severity })} />
  {#if pins.selectedElement}<ScopeChips />{/if}
  <Candidates {draft} {pin} />
</div>

<style>
  .stack {
    gap: 10px;
    padding: 9px 11px 12px;
  }

  .row {
    gap: 10px;
  }
</style>
