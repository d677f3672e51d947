<script lang="ts">
  import Trash from '@lucide/svelte/icons/trash';
  import { targetColours } from '../../../core/picture/target-colours';
  import { isHidden } from '../../../core/privacy/cover';
  import type { DraftItem, DraftWorkspace } from '../../../core/schema/draft';
  import type { TargetColours } from '../../../core/schema/mark';
  import { describeSize } from '../../../core/screen/screen';
  import { useApp } from '../../state/app';
  import IconButton from '../../ui/IconButton.svelte';
  import SeverityPicker from '../../ui/item/SeverityPicker.svelte';
  import Candidates from './Candidates.svelte';
  import CommentBox from './CommentBox.svelte';
  import ElementFacts from './ElementFacts.svelte';
  import MarkList from './MarkList.svelte';
  import MoreElements from './MoreElements.svelte';
  import PinPictures from './PinPictures.svelte';
  import ScopeChips from './ScopeChips.svelte';
  import WantedValues from './WantedValues.svelte';

  const { draft, pin, number }: { draft: DraftWorkspace; pin: DraftItem; number?: number } =
    $props();
  const { colours, pins } = useApp();

  const screen = $derived(draft.screen);
  const { bounds, wholeScreen } = $derived(pin);

  // Reading a large element takes a while, so the pin is drawn first, and a run of nudges is skipped.
  let shades = $state.raw<TargetColours>({});
  $effect(() => {
    const { pixels } = colours;
    shades = {};
    if (!pixels || wholeScreen || isHidden(screen, bounds)) return;
    const timer = setTimeout(() => (shades = targetColours(pixels, bounds)), 50);
    return () => clearTimeout(timer);
  });

  function confirmPlace(): void {
    pins.change({ unplaced: undefined });
    pins.write(pin);
  }
</script>

<div class="stack">
  <div class="row">
    <span class="number">{number}</span>
    <div class="grow">
      <h2 class="clip" title={pin.label}>{pin.label}</h2>
      <p class="muted small">{describeSize(screen, bounds)}</p>
    </div>
    <IconButton icon={Trash} label="Delete pin {number}" onclick={() => pins.remove(pin)} />
  </div>
  {#if pin.unplaced}
    <div class="caution stack close">
      <p>
        This pin comes from the earlier capture. Check where it points; drag it, or use the arrow
        keys on the picture.
      </p>
      <button onclick={confirmPlace}>The place is right</button>
    </div>
  {/if}
  <CommentBox {pin} {number} readonly={draft.lifecycle === 'saving'}>
    <PinPictures {draft} {pin} />
  </CommentBox>
  <MarkList {screen} {pin} {shades} />
  <SeverityPicker value={pin.severity} onchange={(severity) => pins.change({ severity })} />
  <div class="stack tight">
    {#if pins.selectedElement}<ScopeChips />{/if}
    <MoreElements {pin} />
  </div>
  {#if !wholeScreen}<WantedValues {screen} {pin} {shades} />{/if}
  {#if pins.selectedElement}<ElementFacts node={pins.selectedElement.node} />{/if}
  <Candidates {draft} {pin} />
</div>

<style>
  .stack:not(.tight, .caution) {
    gap: 10px;
    padding: 9px 11px 12px;
  }

  .row {
    gap: 10px;
  }
</style>
