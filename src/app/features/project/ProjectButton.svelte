<script lang="ts">
  import FolderCode from '@lucide/svelte/icons/folder-code';
  import LoaderCircle from '@lucide/svelte/icons/loader-circle';
  import TriangleAlert from '@lucide/svelte/icons/triangle-alert';
  import { counted } from '../../../core/text';
  import { useApp } from '../../state/app';
  import { unlinkProject } from '../../state/link-project';
  import Dialog from '../../ui/Dialog.svelte';
  import LinkButton from '../../ui/LinkButton.svelte';

  const app = useApp();
  const { project, attempt } = app;

  const MAX_LISTED = 50;
  let open = $state(false);

  const progress = $derived(project.progress);
  const problems = $derived(project.summary?.problems ?? []);
  const reading = $derived(
    progress?.total ? `${progress.done} of ${progress.total} files` : 'Looking for files',
  );
</script>

<!-- Coming back from the editor is when the source has changed. -->
<svelte:window onfocus={() => attempt(() => project.refresh())} />

{#if project.name}
  <button
    class="quiet project"
    aria-label="Project {project.name}"
    title={project.outdated ?? project.name}
    onclick={() => (open = true)}
  >
    {#if progress}<LoaderCircle class="spin" />{:else if project.outdated}<TriangleAlert
      />{:else}<FolderCode />{/if}
    <span class="clip spare">{project.name}</span>
    {#if progress?.total && !project.summary}
      <span class="muted spare">{Math.floor((100 * progress.done) / progress.total)}%</span>
    {/if}
  </button>
{:else}
  <LinkButton label="Link project" quiet />
{/if}

{#if open && project.name}
  <Dialog title={project.name} hide="Hide project" width="520px" onclose={() => (open = false)}>
    {#if progress}
      <div class="row">
        <progress
          class="grow"
          aria-label="Reading"
          max={progress.total || undefined}
          value={progress.total ? progress.done : undefined}
        ></progress>
        <span class="muted small">{reading}</span>
        <button onclick={() => project.cancel()}>Cancel</button>
      </div>
    {:else if project.summary}
      {const { files, read } = $derived(project.summary)}
      <p class="muted">
        {counted(files, 'source file')}{read < files
          ? `, of which ${read} changed since the last reading`
          : ''}. They are only read, and stay on this computer. Feedback goes into
        <code>.fixthis</code>.
      </p>
    {/if}
    {#if project.outdated && !progress}<p class="caution">{project.outdated}</p>{/if}
    {#if problems.length > 0}
      <details>
        <summary>{counted(problems.length, 'file')} not read in full</summary>
        <ul class="stack tight small">
          {#each problems.slice(0, MAX_LISTED) as { path, problem } (path)}
            <li><code>{path}</code> <span class="muted">{problem}</span></li>
          {/each}
        </ul>
      </details>
    {/if}
    <div class="row">
      {#if project.rereadable}
        <button disabled={Boolean(progress)} onclick={() => attempt(() => project.refresh(true))}>
          Read again
        </button>
      {/if}
      <LinkButton label="Choose folder" />
      <span class="grow"></span>
      <button
        class="quiet danger"
        onclick={() => attempt(() => unlinkProject(app).then(() => (open = false)))}
      >
        Unlink
      </button>
    </div>
  </Dialog>
{/if}

<style>
  .project {
    max-width: 170px;
  }

  progress {
    accent-color: var(--ink);
  }

  ul {
    margin-top: 8px;
    overflow-wrap: anywhere;
  }
</style>
