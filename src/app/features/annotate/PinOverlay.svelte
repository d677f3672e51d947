<script lang="ts">
  import { pinNumbers } from '../../../core/draft/save';
  import { withMark } from '../../../core/marks/editing';
  import { markedTargetOf } from '../../../core/marks/marked-target';
  import { shapesOf } from '../../../core/marks/shapes';
  import type { DraftItem, DraftWorkspace } from '../../../core/schema/draft';
  import type { Point } from '../../../core/schema/node';
  import { pinKind } from '../../../core/schema/pin-kind';
  import { fitInside, sameRect, spanning } from '../../../core/screen/geometry';
  import { findError, hasPicture } from '../../../core/screen/screen';
  import { useApp } from '../../state/app';
  import { SIDE_ROOM, type DrawnPin } from '../../ui/stage/drawn-pin';
  import MockUpOverlay from '../../ui/item/MockUpOverlay.svelte';
  import Outline from '../../ui/stage/Outline.svelte';
  import PinLayer from '../../ui/stage/PinLayer.svelte';
  import Ghost from './Ghost.svelte';
  import { receiveOnStage } from './pin-receiver';
  import ToolOverlay from './ToolOverlay.svelte';
  import { ghostOf, isResizable } from './tools/grab';
  import { handlesOf } from './tools/handles';
  import { isMovable } from './tools/move';

  const { draft }: { draft: DraftWorkspace } = $props();
  const app = useApp();
  const { colours, drafts, pins, sessions, attempt } = app;
  const { sketch } = pins;

  const screen = $derived(draft.screen);
  const size = $derived(pins.tree.size);
  const numbers = $derived(sessions.current ? pinNumbers(sessions.current, draft) : []);
  const pictured = $derived(hasPicture(screen) || drafts.showsVideo);
  const unseen = $derived(!pictured || findError(screen, 'SECURE_WINDOW') !== undefined);

  const needsPixels = $derived(pins.all.length > 0 || sketch.tool !== 'select');
  $effect(() => {
    if (needsPixels) attempt(() => colours.read());
  });
  $effect(() => () => colours.release());
  $effect(() => receiveOnStage(app));

  /** A pin as the drag under way would leave it. The tool's overlay draws a dragged ghost. */
  function previewed(pin: DraftItem): DraftItem {
    const { preview } = sketch;
    if (preview?.kind === 'pin' && preview.draftItemId === pin.draftItemId)
      return { ...pin, bounds: preview.box };
    if (preview?.kind === 'place' && sameRect(preview.source, pin.bounds))
      return { ...pin, marks: withMark(pin, { kind: 'place', bounds: pin.bounds }) };
    return pin;
  }

  const shown = $derived(draft.items.map(previewed));
  const selected = $derived(shown.find((pin) => pin.draftItemId === pins.selected?.draftItemId));
  const workspaceId = $derived(draft.workspaceId);
  const earlier = $derived(
    (sessions.current?.items ?? [])
      .filter((item) => item.screenId === screen.screenId && item.clientWorkspaceId !== workspaceId)
      .map((item): DrawnPin => ({
        box: item.target.boundsInWindow,
        kind: 'earlier',
        number: item.sequenceNumber,
        shapes: shapesOf(screen, markedTargetOf(item)),
      })),
  );
  const drawn = $derived(
    shown.map((pin, index): DrawnPin => ({
      box: pin.bounds,
      kind: pin === selected ? 'selected' : 'pin',
      dashed: pinKind(pin) !== 'element',
      number: numbers[index],
      shapes: shapesOf(screen, pin),
      labelled: pin === selected && !sketch.measuring,
    })),
  );

  let scale = $state(0);
  function ondrawn(drawnScale: number, centres: Point[]): void {
    scale = drawnScale;
    // A drag is told by where it began, so the numbers keep the places that they had then.
    if (sketch.preview) return;
    const badges = pins.all.flatMap(({ draftItemId }, index): [string, Point][] =>
      centres[index] ? [[draftItemId, centres[index]]] : [],
    );
    sketch.drawn = { scale: drawnScale, badges: new Map(badges) };
  }

  const selectedBox = $derived(pins.selected?.wholeScreen ? undefined : pins.selected?.bounds);
  const resizable = $derived.by(() => {
    if (!isMovable(selected) || sketch.preview) return undefined;
    if (sketch.tool === 'move') return ghostOf(selected) ?? selected.bounds;
    if (sketch.tool !== 'select') return undefined;
    return ghostOf(selected) ?? (isResizable(selected) ? selected.bounds : undefined);
  });
</script>

<MockUpOverlay
  sessionId={draft.sessionId}
  pictures={selected?.pictures}
  {size}
  target={selectedBox}
/>

{#if unseen}
  {#each pins.tree.all as { node } (node.uid)}
    <Outline kind="faint" box={fitInside(node.boundsInWindow, size)} {size} />
  {/each}
{/if}

{#each shown as pin (pin.draftItemId)}
  {const box = $derived(ghostOf(pin))}
  {#if box}<Ghost source={pin.bounds} {box} />{/if}
{/each}

<PinLayer pins={[...drawn, ...earlier]} {size} overhang={SIDE_ROOM} {ondrawn} />
{#if selectedBox}<Outline kind="unlined" box={selectedBox} {size} reveal />{/if}

{#each resizable ? handlesOf(resizable, scale) : [] as { at }, index (index)}
  <Outline kind="unlined" box={spanning(at, at)} {size}><span class="handle"></span></Outline>
{/each}

<ToolOverlay {screen} {scale} />

<style>
  .handle {
    position: absolute;
    z-index: 1;
    inset: -4px;
    border: 1.5px solid var(--pin);
    border-radius: 2px;
    background: #fff;
  }
</style>
