<script lang="ts">
  import ListTree from '@lucide/svelte/icons/list-tree';
  import { MediaQuery } from 'svelte/reactivity';
  import { canvasSize } from '../core/screen/screen';
  import DraftPanel from './features/annotate/DraftPanel.svelte';
  import DraftToolbar from './features/annotate/DraftToolbar.svelte';
  import ElementList from './features/annotate/ElementList.svelte';
  import { pinTool } from './features/annotate/pin-tool';
  import PinOverlay from './features/annotate/PinOverlay.svelte';
  import CursorMark from './features/connect/CursorMark.svelte';
  import CheckDraft from './features/conditions/CheckDraft.svelte';
  import Switches from './features/conditions/Switches.svelte';
  import { driveTool } from './features/connect/drive';
  import PhonePanel from './features/connect/PhonePanel.svelte';
  import PreviewToolbar from './features/connect/PreviewToolbar.svelte';
  import { useApp } from './state/app';
  import IconButton from './ui/IconButton.svelte';
  import Stage from './ui/stage/Stage.svelte';

  const app = useApp();
  const { drafts, phone, pins, zoom } = app;

  const pinning = pinTool(app);
  const driving = driveTool(app);

  // One stage serves preview and draft, so the picture does not blink when it freezes.
  const draft = $derived(drafts.open);
  const size = $derived(
    draft ? canvasSize(draft.screen) : (phone.size ?? { width: 9, height: 20 }),
  );
  const pointable = $derived(Boolean(draft ? draft.screen.screenshot : phone.size));
  const video = $derived(draft ? drafts.showsVideo : phone.video !== undefined);

  const TREE_HIDDEN = 'fixthis-web.tree-hidden';
  /** In a narrower window the tree lies over the picture, so it opens only when asked for. */
  const wide = new MediaQuery('(width >= 1000px)');
  let hidden = $state(localStorage.getItem(TREE_HIDDEN) !== null);
  const workspaceId = $derived(draft?.workspaceId);
  const pinId = $derived(pins.selected?.draftItemId);
  /** Closes again with the next pin or capture. */
  let overlays = $derived.by(() => {
    void [workspaceId, pinId];
    return false;
  });
  const showsTree = $derived(wide.current ? !hidden : overlays);

  function toggleTree(): void {
    if (!wide.current) return void (overlays = !overlays);
    hidden = !hidden;
    if (hidden) localStorage.setItem(TREE_HIDDEN, 'yes');
    else localStorage.removeItem(TREE_HIDDEN);
  }
</script>

<div class={['workbench', { beside: wide.current && showsTree }]}>
  <div class="row toolbar">
    {#if draft}
      <IconButton
        icon={ListTree}
        label="Element list"
        title="{showsTree ? 'Hide' : 'Show'} the element list"
        aria-expanded={showsTree}
        onclick={toggleTree}
      />
      <DraftToolbar {draft} />
    {:else}
      <PreviewToolbar cursor={driving.keyCursor} />
    {/if}
  </div>

  {#if draft && showsTree}
    <div class="tree panel">
      {#key workspaceId}<ElementList {draft} />{/key}
    </div>
  {/if}

  <div class="picture">
    <Stage
      picture={draft ? drafts.picture : phone.frame?.blob}
      {video}
      {size}
      zoom={zoom.factor}
      tool={pointable ? (draft ? pinning : driving) : undefined}
    >
      {#if !pointable}
        <p class="muted waiting">{phone.previewProblem ?? 'Waiting for the picture…'}</p>
      {:else if draft}
        <PinOverlay {draft} />
      {:else if phone.preview.secure}
        <p class="waiting secure">
          <span>
            This window forbids screenshots, so it shows black. Annotate still outlines its
            elements.
          </span>
        </p>
      {/if}
      {#if pointable && !draft}<CursorMark cursor={driving.keyCursor} />{/if}
    </Stage>
  </div>

  <div class="side panel">
    {#if draft}<DraftPanel {draft} /><CheckDraft {draft} />{:else}<PhonePanel>
        <Switches />
      </PhonePanel>{/if}
  </div>
</div>

<style>
  .workbench {
    --side: clamp(240px, 45vw, 350px);

    display: grid;
    grid-template:
      'toolbar side' auto
      'picture side' minmax(0, 1fr)
      / minmax(0, 1fr) var(--side);
    height: 100%;
  }

  /* The preview keeps the tree's column, so that the picture stays in place when it freezes. */
  .beside {
    grid-template:
      'tree toolbar side' auto
      'tree picture side' minmax(0, 1fr)
      / clamp(200px, 17vw, 250px) minmax(0, 1fr) var(--side);
  }

  .panel {
    background: var(--panel);
  }

  .tree {
    grid-area: tree;
    border-right: 1px solid var(--line);
  }

  :not(.beside) > .tree {
    z-index: 4;
    grid-area: picture;
    width: min(250px, 100%);
    border-top: 1px solid var(--line);
    box-shadow: var(--shadow);
  }

  .picture {
    display: grid;
    grid-area: picture;
    grid-template: minmax(0, 1fr) / minmax(0, 1fr);
  }

  .side {
    position: relative;
    grid-area: side;
    border-left: 1px solid var(--line);
    overflow-y: auto;
    /* The row with Done stays on top. */
    scroll-padding-top: 52px;
  }

  .toolbar {
    grid-area: toolbar;
    justify-content: center;
    gap: 4px;
    height: 38px;
    padding: 3px 6px;
    /* Above the picture, for the tools' hint. */
    z-index: 3;
    container-type: inline-size;
  }

  @media (width < 640px) {
    .workbench {
      grid-template:
        'toolbar toolbar' auto
        'picture side' minmax(0, 1fr)
        / minmax(0, 1fr) 56%;
    }

    .side {
      border-top: 1px solid var(--line);
    }
  }

  @media (width < 640px) and (height >= 600px) {
    .workbench {
      grid-template:
        'toolbar' auto
        'picture' minmax(0, 3fr)
        'side' minmax(0, 2fr)
        / minmax(0, 1fr);
    }

    .side {
      border-left: none;
    }
  }

  .waiting {
    display: grid;
    place-items: center;
    height: 100%;
    padding: 20px;
    text-align: center;
  }

  /* An emulator shows a secure window all the same, so the text brings its own ground. */
  .secure span {
    padding: 10px 12px;
    border-radius: var(--radius);
    background: #000;
    color: #d8d6d0;
  }
</style>
