<script lang="ts">
  import Plus from '@lucide/svelte/icons/plus';
  import Trash from '@lucide/svelte/icons/trash';
  import type { SessionSummary } from '../../../core/schema/session';
  import { sessionTitle } from '../../../core/session/wording';
  import { counted } from '../../../core/text';
  import { projectTree } from '../../../storage/project-folder';
  import { listSessions, type ListedSession } from '../../../storage/sessions';
  import type { FolderWorker } from '../../../workers/folder';
  import { mergeCopy } from '../../../workflows/page/merge';
  import { importFolder, openFromFolder, openSession } from '../../../workflows/page/open';
  import { folderOf } from '../../browser/folder-input';
  import { useApp } from '../../state/app';
  import Dialog from '../../ui/Dialog.svelte';
  import FileInput from '../../ui/FileInput.svelte';
  import IconButton from '../../ui/IconButton.svelte';
  import SessionEntry from './SessionEntry.svelte';
  import StorageUse from './StorageUse.svelte';

  const { onclose }: { onclose(): void } = $props();
  const app = useApp();
  const { backups, folder, project, questions, sessions, sharing, attempt } = app;

  let input = $state<FileInput>();
  let summaries = $state.raw<ListedSession[]>();
  let inFolder = $state.raw<Awaited<ReturnType<FolderWorker['list']>>>();
  const readable = $derived(folder.state !== undefined && folder.state.access !== 'none');
  const others = $derived(
    inFolder?.summaries.filter(
      ({ sessionId }) => !summaries?.some((own) => own.sessionId === sessionId),
    ) ?? [],
  );

  function changeAndList(work: () => Promise<unknown>): void {
    attempt(async () => {
      await work();
      summaries = await listSessions();
      if (readable) inFolder = await folder.worker.list();
    });
  }
  $effect(() => {
    void readable;
    changeAndList(() => sessions.settled());
  });

  function show(open: () => Promise<unknown>): void {
    attempt(() => open().then(onclose));
  }

  function onpick(chosen: File[]): void {
    const { name, files } = folderOf(chosen);
    attempt(() => importFolder(app, name, projectTree(files)));
    onclose();
  }

  async function toggle({ sessionId, status }: SessionSummary): Promise<void> {
    const type = status === 'closed' ? 'web.reopen' : 'web.close';
    await sessions.apply({ sessionId }, { type, payload: {} });
    if (type === 'web.reopen') show(() => openSession(app, sessionId));
  }

  async function merge({ sessionId }: SessionSummary): Promise<void> {
    const original = await mergeCopy(app, sessionId);
    if (original) show(() => openSession(app, original));
  }

  async function remove(summary: ListedSession): Promise<void> {
    const { screensCount, reviewedScreens = screensCount, itemsCount, sessionId } = summary;
    const ownership = sharing.ownershipOf(sessionId);
    const places =
      ownership && ownership !== 'foreign' ? 'this browser and the project folder' : 'this browser';
    const loss = `Its ${counted(reviewedScreens, 'screen')} and ${counted(itemsCount, 'request')} leave ${places} for good.`;
    if (!(await questions.confirm(`Delete “${sessionTitle(summary)}”?`, loss, 'Delete'))) return;
    await folder.forget(sessionId);
    await sessions.remove(sessionId);
  }
</script>

<Dialog title="History" hide="Hide history" width="600px" {onclose}>
  {#snippet actions()}
    <button class="quiet" onclick={() => input?.open()}>Import unzipped folder</button>
    <FileInput webkitdirectory bind:this={input} {onpick} />
    <button onclick={() => show(() => openSession(app))}><Plus />New session</button>
  {/snippet}
  {#if summaries?.length === 0 && others.length === 0 && (inFolder || !readable)}
    <p class="muted">No sessions yet. One starts with the first screen that you annotate.</p>
  {/if}
  <ul>
    {#each summaries ?? [] as summary (summary.sessionId)}
      {const title = $derived(sessionTitle(summary))}
      {const closed = $derived(summary.status === 'closed')}
      <li class="row">
        <SessionEntry
          {summary}
          onlyHere={backups.isOnlyHere(summary)}
          onclick={() => show(() => openSession(app, summary.sessionId))}
        />
        {#if summaries?.some(({ sessionId }) => sessionId === summary.copyOf)}
          <button
            aria-label="Merge {title} into its original"
            disabled={sharing.ownershipOf(summary.copyOf ?? '') === 'foreign'}
            onclick={() => changeAndList(() => merge(summary))}
          >
            Merge
          </button>
        {/if}
        <button
          aria-label="{closed ? 'Reopen' : 'Close'} {title}"
          disabled={sharing.ownershipOf(summary.sessionId) === 'foreign'}
          onclick={() => changeAndList(() => toggle(summary))}
        >
          {closed ? 'Reopen' : 'Close'}
        </button>
        <IconButton
          icon={Trash}
          label="Delete {title}"
          onclick={() => changeAndList(() => remove(summary))}
        />
      </li>
    {/each}
  </ul>
  {#if others.length > 0 || inFolder?.skipped.length}
    <h3 class="muted small">Only in “{project.name}”</h3>
    <ul>
      {#each others as summary (summary.sessionId)}
        <li class="row">
          <SessionEntry
            {summary}
            onclick={() => show(() => openFromFolder(app, summary.sessionId))}
          />
        </li>
      {/each}
    </ul>
    {#each inFolder?.skipped ?? [] as { path, message }, index (index)}<p class="caution">
        {path}: {message}
      </p>{/each}
  {:else if folder.state && !readable}
    <div>
      <button onclick={() => attempt(() => folder.allow('read'))}>
        Look in “{project.name}” too
      </button>
    </div>
  {/if}
  {#key summaries}<StorageUse />{/key}
</Dialog>

<style>
  li {
    padding: 4px 0;
    border-top: 1px solid var(--line);
  }
</style>
