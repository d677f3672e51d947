<script lang="ts">
  import Braces from '@lucide/svelte/icons/braces';
  import Copy from '@lucide/svelte/icons/copy';
  import Download from '@lucide/svelte/icons/download';
  import Eye from '@lucide/svelte/icons/eye';
  import Image from '@lucide/svelte/icons/image';
  import LoaderCircle from '@lucide/svelte/icons/loader-circle';
  import Send from '@lucide/svelte/icons/send';
  import type { Snippet } from 'svelte';
  import { writtenPins } from '../../../core/draft/workspace';
  import { isUnresolved, itemsToSend } from '../../../core/session/session';
  import { counted } from '../../../core/text';
  import { useApp, type App } from '../../state/app';
  import { copyJson, copyPicture, copyPrompt } from './copy';
  import { downloadBundle, saveToMcp } from './send';

  const { children }: { children: Snippet } = $props();
  const app = useApp();
  const { backups, drafts, project, saving, sessions, attempt } = app;

  const SAVING_LABELS = { saving: 'Saving…', failed: 'Not saved', saved: 'Saved' };

  const items = $derived(sessions.current?.items ?? []);
  const workspaceId = $derived(drafts.open?.workspaceId);
  const others = $derived(
    items.filter((item) => !workspaceId || item.clientWorkspaceId !== workspaceId),
  );
  const written = $derived(drafts.open ? writtenPins(drafts.open).length : 0);
  const total = $derived(others.length + written);
  const unresolved = $derived(others.filter(isUnresolved).length + written);
  const unsent = $derived(sessions.current ? itemsToSend(sessions.current).length : 0);

  const onlyHere = $derived(
    total > 0 && sessions.current && (written > 0 || backups.isOnlyHere(sessions.current)),
  );
  $effect(() => {
    if (total > 0) backups.askToPersist();
  });

  let previews = $state(false);
  type Handoff = (app: App, sessionId: string) => Promise<void>;
  let running = $state.raw<Handoff>();

  /** The buttons stay enabled meanwhile, so that the focus stays where it is. */
  function run(handoff: Handoff): void {
    if (running) return;
    running = handoff;
    attempt(() =>
      handoff(app, sessions.current?.sessionId ?? '').finally(() => (running = undefined)),
    );
  }
</script>

<footer class="row" aria-busy={running !== undefined}>
  {@render children()}
  <p class="muted grow clip">
    {counted(total, 'request')}{unresolved < total ? `, ${unresolved} unresolved` : ''} ·
    <span class={{ failed: saving.status === 'failed' }}>
      {SAVING_LABELS[saving.status]}
    </span>{#if onlyHere && saving.status === 'saved'}<span
        title="Export it, or send it to a linked project, to have it elsewhere too"
      >
        , only in this browser
      </span>{/if}
    {#if running && project.progress}· Reading the project first…{/if}
  </p>
  <button
    class="quiet"
    disabled={total === 0}
    title="The selected request, or the latest"
    onclick={() => run(copyJson)}
  >
    <Braces /><span class="spare">Copy JSON</span>
  </button>
  <button
    class="quiet"
    disabled={total === 0}
    title="The selected request's screen, with its pins"
    onclick={() => run(copyPicture)}
  >
    <Image /><span class="spare">Copy picture</span>
  </button>
  <button
    disabled={unresolved === 0}
    title="Every unresolved request, as text for any agent"
    onclick={() => run(copyPrompt)}
  >
    <Copy />Copy Prompt
  </button>
  <div class="row split">
    <button
      disabled={total === 0}
      title="Requests and pictures in one file, for an agent or a colleague"
      onclick={() => run(downloadBundle)}
    >
      {#if running === downloadBundle}<LoaderCircle class="spin" />{:else}<Download />{/if}Export
      bundle
    </button>
    <button
      disabled={total === 0}
      aria-label="See what an export holds"
      title="See what an export holds"
      onclick={() => (previews = true)}
    >
      <Eye />
    </button>
  </div>
  <button
    class={{ primary: !drafts.open && unsent > 0 }}
    disabled={total === 0}
    title="Sends the new requests to the agent in the linked project"
    onclick={() => run(saveToMcp)}
  >
    {#if running === saveToMcp}<LoaderCircle class="spin" />{:else}<Send />{/if}Save to MCP
  </button>
</footer>

{#if previews && sessions.current}
  {#await import('./ExportPreview.svelte') then { default: ExportPreview }}
    <ExportPreview
      session={sessions.current}
      onclose={() => (previews = false)}
      onexport={() => {
        previews = false;
        run(downloadBundle);
      }}
    />
  {/await}
{/if}

<style>
  footer {
    padding: 9px 14px 9px 8px;
    border-top: 1px solid var(--line);
    background: var(--panel);
  }

  footer[aria-busy='true'] button {
    cursor: progress;
  }

  .split {
    flex: none;
    gap: 0;
  }

  .split button:first-child {
    border-radius: var(--radius) 0 0 var(--radius);
  }

  .split button:last-child {
    padding: 0 8px;
    border-left: none;
    border-radius: 0 var(--radius) var(--radius) 0;
  }

  @media (width < 1240px) {
    .spare {
      position: absolute;
      opacity: 0;
      font-size: 0;
    }
  }

  .failed {
    color: var(--danger);
  }
</style>
