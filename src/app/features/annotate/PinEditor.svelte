<script lang="ts">
  import Trash from '@lucide/svelte/icons/trash';
  import type { DraftItem, DraftWorkspace } from '../../../core/schema/draft';
  import { describeSize } from '../../../core/screen/screen';
  import { COMMENT_ID } from '../../browser/focus';
  import { isComposing } from '../../browser/keys';
  import { useApp } from '../../state/app';
  import IconButton from '../../ui/IconButton.svelte';
  import SeverityPicker from '../../ui/item/SeverityPicker.svelte';
  import Candidates from './Candidates.svelte';
  import { onArrow } from './pin-tool';
  import ScopeChips from './ScopeChips.svelte';

  const { draft, pin, number }: { draft: DraftWorkspace; pin: DraftItem; number?: number } =
    $props();
  const { pins } = useApp();

  function onkeydown(event: KeyboardEvent): void {
    if (isComposing(event) || event.ctrlKey || event.metaKey) return;
    const finishes = event.key === 'Escape' || (event.key === 'Enter' && !event.shiftKey);
    if (finishes) pins.leave();
    // An empty field has no use for the arrows, so straight after a click they change the scope.
    if (finishes || (pin.comment === '' && onArrow(pins, event))) event.preventDefault();
  }
</script>

<div class="stack">
  <div class="row">
    <span class="number">{number}</span>
    <div class="grow">
      <h2 class="clip" title={pin.label}>{pin.label}</h2>
      <p class="muted small">{describeSize(draft.screen, pin.bounds)}</p>
    </div>
    <IconButton icon={Trash} label="Delete pin {number}" onclick={() => pins.remove(pin)} />
  </div>
  {#if pin.unplaced}
    <div class="caution stack close">
      <p>
        This pin comes from the earlier capture. Check where it points; the arrow keys on the
        picture move it.
      </p>
      <button onclick={() => pins.change({ unplaced: undefined })}>The place is right</button>
    </div>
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
