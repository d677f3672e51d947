<script lang="ts">
  import { useApp } from '../../state/app';
  import Stage from '../../ui/stage/Stage.svelte';
  import { driveTool } from './drive';
  import PreviewToolbar from './PreviewToolbar.svelte';

  const app = useApp();
  const { phone } = app;
  const driving = driveTool(app);
</script>

<section class="toolbar-and-picture" aria-label="The phone now">
  <div class="row toolbar"><PreviewToolbar /></div>
  <Stage
    picture={phone.frame?.blob}
    video={phone.video !== undefined}
    size={phone.size ?? { width: 9, height: 20 }}
    zoom={1}
    tool={phone.size && driving}
  >
    {#if !phone.size}<p class="muted">{phone.previewProblem ?? 'Waiting for the picture…'}</p>{/if}
  </Stage>
</section>

<style>
  .toolbar {
    justify-content: center;
    padding-top: 8px;
  }
</style>
