<script lang="ts">
  import { pinNumbers } from '../../../core/draft/save';
  import type { DraftWorkspace } from '../../../core/schema/draft';
  import type { Rect } from '../../../core/schema/node';
  import { fitInside } from '../../../core/screen/geometry';
  import { kindOf, labelOf } from '../../../core/screen/node';
  import { describeSize, findError, hasPicture } from '../../../core/screen/screen';
  import { pinKind } from '../../../core/schema/pin-kind';
  import { useApp } from '../../state/app';
  import Outline from '../../ui/stage/Outline.svelte';

  const { draft }: { draft: DraftWorkspace } = $props();
  const { drafts, pins, sessions } = useApp();

  const screen = $derived(draft.screen);
  const size = $derived(pins.tree.size);
  const numbers = $derived(sessions.current ? pinNumbers(sessions.current, draft) : []);
  const earlier = $derived(
    sessions.current?.items.filter(
      (item) => item.screenId === screen.screenId && item.clientWorkspaceId !== draft.workspaceId,
    ) ?? [],
  );
  const pictured = $derived(hasPicture(screen) || drafts.showsVideo);
  const unseen = $derived(!pictured || findError(screen, 'SECURE_WINDOW') !== undefined);
</script>

{#snippet caption(box: Rect, kind: string, label: string)}
  <span
    class={['caption', { below: box.top < size.height * 0.08, right: box.left > size.width * 0.4 }]}
    role="tooltip"
  >
    <b>{kind}</b>
    {#if label}<span class="clip">{label}</span>{/if}
    <span class="size">{describeSize(screen, box)}</span>
  </span>
{/snippet}

{#if unseen}
  {#each pins.tree.all as { node } (node.uid)}
    <Outline kind="faint" box={fitInside(node.boundsInWindow, size)} {size} />
  {/each}
{/if}

{#each earlier as item (item.itemId)}
  <Outline kind="earlier" box={item.target.boundsInWindow} {size} number={item.sequenceNumber} />
{/each}

{#each draft.items as pin, index (pin.draftItemId)}
  {const selected = $derived(pin === pins.selected)}
  <Outline
    kind={selected ? 'selected' : 'pin'}
    box={pin.bounds}
    {size}
    dashed={pinKind(pin) !== 'element'}
    number={numbers[index]}
    reveal={selected}
  />
{/each}

<div aria-live={pins.hoveredByKey ? 'polite' : 'off'}>
  {#if pins.marquee}
    <Outline kind="hover" box={pins.marquee} {size} dashed>
      {@render caption(pins.marquee, 'Area', '')}
    </Outline>
  {:else if pins.hovered}
    {const { node } = $derived(pins.hovered)}
    {const box = $derived(fitInside(node.boundsInWindow, size))}
    <Outline kind="hover" {box} {size} reveal={pins.hoveredByKey}>
      {@render caption(box, kindOf(node), labelOf(node))}
    </Outline>
  {/if}
</div>

<style>
  .caption {
    position: absolute;
    bottom: calc(100% + 5px);
    left: -2px;
    display: flex;
    gap: 7px;
    width: max-content;
    max-width: 290px;
    padding: 3px 8px;
    border-radius: 6px;
    background: var(--hover);
    color: #fff;
    font-size: 12px;
    white-space: nowrap;
  }

  .below {
    top: min(100% + 5px, 60px);
    bottom: auto;
  }

  .right {
    right: -2px;
    left: auto;
  }

  b {
    font-weight: 600;
  }

  .size {
    font-variant-numeric: tabular-nums;
  }
</style>
