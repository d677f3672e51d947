<script lang="ts">
  import { sessionTitle } from '../../core/session/wording';
  import Plus from '@lucide/svelte/icons/plus';
  import Trash from '@lucide/svelte/icons/trash';
  import X from '@lucide/svelte/icons/x';
  import type { SessionSummary } from '../../core/schema/session';
  import { counted } from '../../core/text';
  import { listSessions } from '../../storage/sessions';
  import type { FolderWorker } from '../../workers/folder';
  import { folder } from '../agent/folder.svelte';
  import { modal } from '../frame/modal';
  import { attempt } from '../frame/notices.svelte';
  import { asking } from '../frame/question.svelte';
  import ImportFolderButton from '../handoff/ImportFolderButton.svelte';
  import { keeping } from '../keeping/keeping.svelte';
  import StorageUse from '../keeping/StorageUse.svelte';
  import { project } from '../project/project.svelte';
  import { openFromFolder, openSession } from './open';
  import SessionEntry from './SessionEntry.svelte';
  import { sessions } from './sessions.svelte';

  const { onclose }: { onclose(): void } = $props();

  let summaries = $state.raw<SessionSummary[]>();
  let inFolder = $state.raw<Awaited<ReturnType<FolderWorker['list']>>>();
  const readable = $derived(folder.state !== undefined && folder.state.access !== 'none');
  const others = $derived(
    inFolder?.summaries.filter(
      ({ sessionId }) => !summaries?.some((own) => own.sessionId === sessionId),
    ) ?? [],
  );

  function andList(work: () => Promise<unknown>): void {
    attempt(async () => {
      await work();
      summaries = await listSessions();
      if (readable) inFolder = await folder.worker.list();
    });
  }
  $effect(() => {
    void readable;
    andList(() => sessions.settled());
  });

  function show(open: () => Promise<unknown>): void {
    attempt(() => open().then(onclose));
  }

  async function toggle({ sessionId, status }: SessionSummary): Promise<void> {
    const type = status === 'closed' ? 'web.reopen' : 'web.close';
    await sessions.change(() => [{ type, payload: {} }], sessionId);
    if (type === 'web.reopen') show(() => openSession(sessionId));
  }

  async function remove(summary: SessionSummary): Promise<void> {
    const { screensCount, itemsCount, sessionId } = summary;
    const standing = folder.sharing?.sessions[sessionId];
    const places =
      standing && standing !== 'foreign' ? 'this browser and the project folder' : 'this browser';
    const loss = `Its ${counted(screensCount, 'screen')} and ${counted(itemsCount, 'request')} leave ${places} for good.`;
    if (!(await asking.confirm(`Delete “${sessionTitle(summary)}”?`, loss, 'Delete'))) return;
    await folder.forget(sessionId);
    await sessions.remove(sessionId);
  }
</script>

<dialog {@attach modal} aria-labelledby="history-title" {onclose}>
  <div class="stack">
    <div class="row">
      <h2 id="history-title" class="grow">History</h2>
      <ImportFolderButton onpicked={onclose} />
      <button onclick={() => show(() => openSession())}><Plus />New session</button>
      <button class="icon" aria-label="Hide history" onclick={onclose}><X /></button>
    </div>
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
            onlyHere={keeping.isOnlyHere(summary)}
            onclick={() => show(() => openSession(summary.sessionId))}
          />
          <button
            aria-label="{closed ? 'Reopen' : 'Close'} {title}"
            disabled={sessions.foreign.includes(summary.sessionId)}
            onclick={() => andList(() => toggle(summary))}
          >
            {closed ? 'Reopen' : 'Close'}
          </button>
          <button
            class="icon"
            aria-label="Delete {title}"
            onclick={() => andList(() => remove(summary))}
          >
            <Trash />
          </button>
        </li>
      {/each}
    </ul>
    {#if others.length > 0 || inFolder?.skipped.length}
      <h3 class="muted small">Only in “{project.name}”</h3>
      <ul>
        {#each others as summary (summary.sessionId)}
          <li class="row">
            <SessionEntry {summary} onclick={() => show(() => openFromFolder(summary.sessionId))} />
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
  </div>
</dialog>

<style>
  dialog {
    width: 600px;
  }

  li {
    padding: 4px 0;
    border-top: 1px solid var(--line);
  }

  h3 {
    margin-bottom: -6px;
  }
</style>
