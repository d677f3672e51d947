<script lang="ts">
  import { canvasSize } from '../core/screen/screen';
  import DraftPanel from './features/annotate/DraftPanel.svelte';
  import DraftToolbar from './features/annotate/DraftToolbar.svelte';
  import ElementList from './features/annotate/ElementList.svelte';
  import { pinTool } from './features/annotate/pin-tool';
  import PinOverlay from './features/annotate/PinOverlay.svelte';
  import CheckDraft from './features/conditions/CheckDraft.svelte';
  import Switches from './features/conditions/Switches.svelte';
  import { driveTool } from './features/connect/drive';
  import PhonePanel from './features/connect/PhonePanel.svelte';
  import PreviewToolbar from './features/connect/PreviewToolbar.svelte';
  import { useApp } from './state/app';
  import Stage from './ui/stage/Stage.svelte';

  const app = useApp();
  const { drafts, phone, zoom } = app;

  const pinning = pinTool(app);
  const driving = driveTool(app);

  // One stage serves preview and draft, so the picture does not blink when it freezes.
  const draft = $derived(drafts.open);
  const size = $derived(
    draft ? canvasSize(draft.screen) : (phone.size ?? { width: 9, height: 20 }),
  );
  const pointable = $derived(Boolean(draft ? draft.screen.screenshot : phone.size));
  const video = $derived(draft ? drafts.showsVideo : phone.video !== undefined);
</script>

<div class="workbench">
  <div class={['tree', draft && 'panel']}>
    {#if draft}<ElementList {draft} />{/if}
  </div>

  <div class="toolbar-and-picture">
    <div class="row toolbar">
      {#if draft}
        <DraftToolbar {draft} />
      {:else}
        <PreviewToolbar />
      {/if}
    </div>
    <Stage
      picture={draft ? drafts.picture : phone.frame?.blob}
      {video}
      {size}
      zoom={draft ? zoom.factor : 1}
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
    display: grid;
    grid-template: minmax(0, 1fr) / clamp(210px, 21vw, 300px) minmax(0, 1fr) 350px;
    height: 100%;
  }

  .panel {
    background: var(--panel);
  }

  .tree.panel {
    border-right: 1px solid var(--line);
  }

  .side {
    border-left: 1px solid var(--line);
    overflow-y: auto;
  }

  .toolbar {
    justify-content: center;
    gap: 4px;
    height: 36px;
    padding: 8px 8px 0;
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
