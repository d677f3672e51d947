<script lang="ts">
  import { useApp } from '../../state/app';
  import Stage from '../../ui/stage/Stage.svelte';
  import CursorMark from './CursorMark.svelte';
  import { driveTool } from './drive';
  import PreviewToolbar from './PreviewToolbar.svelte';

  const app = useApp();
  const { phone, zoom } = app;
  const driving = driveTool(app);
</script>

<section class="toolbar-and-picture" aria-label="The phone now">
  <div class="row toolbar"><PreviewToolbar cursor={driving.keyCursor} /></div>
  <Stage
    picture={phone.frame?.blob}
    video={phone.video !== undefined}
    size={phone.size ?? { width: 9, height: 20 }}
    zoom={zoom.factor}
    tool={phone.size && driving}
  >
    {#if !phone.size}<p class="muted waiting">
        {phone.previewProblem ?? 'Waiting for the picture…'}
      </p>{/if}
    <CursorMark cursor={driving.keyCursor} />
  </Stage>
</section>

<style>
  .waiting {
    display: grid;
    place-items: center;
    height: 100%;
    padding: 12px;
    text-align: center;
  }

  .toolbar {
    justify-content: center;
    gap: 2px;
    container-type: inline-size;
    padding: 8px 4px 0;
  }

  .toolbar > :global(.icon) {
    flex: 0 1 auto;
    min-width: 24px;
  }
</style>
