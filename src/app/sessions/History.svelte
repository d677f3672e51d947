<script lang="ts">
  import Plus from '@lucide/svelte/icons/plus';
  import Trash from '@lucide/svelte/icons/trash';
  import X from '@lucide/svelte/icons/x';
  import type { SessionSummary } from '../../core/schema/session';
  import { counted } from '../../core/text';
  import { listSessions } from '../../storage/sessions';
  import { drafts } from '../annotate/drafts.svelte';
  import { modal } from '../frame/modal';
  import { attempt } from '../frame/notices.svelte';
  import { asking } from '../frame/question.svelte';
  import { route } from '../frame/route.svelte';
  import { sessionTitle, whenText } from './labels';
  import { sessions } from './sessions.svelte';

  const { onclose }: { onclose(): void } = $props();

  let summaries = $state.raw<SessionSummary[]>();

  function andList(work: () => Promise<unknown>): void {
    attempt(async () => {
      await work();
      summaries = await listSessions();
    });
  }
  andList(() => sessions.settled());

  async function show(sessionId?: string): Promise<void> {
    await sessions.show(sessionId);
    await drafts.restore();
    route.page = sessionId ? 'overview' : 'phone';
    onclose();
  }

  async function toggle({ sessionId, status }: SessionSummary): Promise<void> {
    const type = status === 'closed' ? 'web.reopen' : 'web.close';
    await sessions.change(() => [{ type, payload: {} }], sessionId);
    if (type === 'web.reopen') await show(sessionId);
  }

  async function remove(summary: SessionSummary): Promise<void> {
    const { screensCount, itemsCount, sessionId } = summary;
    const loss = `Its ${counted(screensCount, 'screen')} and ${counted(itemsCount, 'request')} leave this browser for good.`;
    if (await asking.confirm(`Delete “${sessionTitle(summary)}”?`, loss, 'Delete')) {
      await sessions.remove(sessionId);
    }
  }
</script>

<dialog {@attach modal} aria-labelledby="history-title" {onclose}>
  <div class="stack">
    <div class="row">
      <h2 id="history-title" class="grow">History</h2>
      <button onclick={() => attempt(() => show())}><Plus />New session</button>
      <button class="icon" aria-label="Hide history" onclick={onclose}><X /></button>
    </div>
    {#if summaries?.length === 0}
      <p class="muted">No sessions yet. One starts with the first screen that you annotate.</p>
    {/if}
    <ul>
      {#each summaries ?? [] as summary (summary.sessionId)}
        {const title = $derived(sessionTitle(summary))}
        {const closed = $derived(summary.status === 'closed')}
        <li class="row">
          <button class="quiet grow entry" onclick={() => attempt(() => show(summary.sessionId))}>
            <span class="row">
              <span class="clip">{title}</span>
              {#if summary.sessionId === sessions.current?.sessionId}<span class="tag">
                  Current
                </span>{/if}
              {#if summary.simulated}<span class="tag">Simulated</span>{/if}
              {#if closed}<span class="tag">Closed</span>{/if}
            </span>
            <span class="muted small clip">
              {counted(summary.itemsCount, 'request')} on {counted(summary.screensCount, 'screen')} ·
              {whenText(summary.updatedAtEpochMillis)}
            </span>
          </button>
          <button
            aria-label="{closed ? 'Reopen' : 'Close'} {title}"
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

  .entry {
    flex-direction: column;
    align-items: stretch;
    gap: 2px;
    margin-left: -8px;
    padding: 7px 8px;
    text-align: left;
  }

  .small {
    font-weight: 400;
  }
</style>
