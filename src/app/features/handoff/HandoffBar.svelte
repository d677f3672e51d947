<script lang="ts">
  import Braces from '@lucide/svelte/icons/braces';
  import Copy from '@lucide/svelte/icons/copy';
  import Download from '@lucide/svelte/icons/download';
  import Eye from '@lucide/svelte/icons/eye';
  import FileText from '@lucide/svelte/icons/file-text';
  import Image from '@lucide/svelte/icons/image';
  import LoaderCircle from '@lucide/svelte/icons/loader-circle';
  import Send from '@lucide/svelte/icons/send';
  import type { Snippet } from 'svelte';
  import { writtenPins } from '../../../core/draft/workspace';
  import { isUnresolved, itemsToSend } from '../../../core/session/session';
  import { counted } from '../../../core/text';
  import { useApp, type App } from '../../state/app';
  import Menu, { type MenuItem } from '../../ui/Menu.svelte';
  import { copyJson, copyPicture, copyPrompt } from './copy';
  import { exportReport } from './report';
  import { downloadBundle, sendRequests } from './send';

  const { children }: { children: Snippet } = $props();
  const app = useApp();
  const { backups, drafts, project, saving, sessions, sharing, attempt } = app;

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

  const send: MenuItem = $derived({
    label: 'Send to agent',
    hint: 'The new requests, through a linked project',
    icon: Send,
    disabled: total === 0,
    run: () => run(sendRequests),
  });
  const bundle: MenuItem = $derived({
    label: 'Export bundle',
    hint: 'One file, for an agent or a colleague elsewhere',
    icon: Download,
    disabled: total === 0,
    run: () => run(downloadBundle),
  });
  const main = $derived(sharing.agreed ? send : bundle);
  /** Once the linked agent has everything, the view's own action is the next step. */
  const due = $derived(main === send ? unsent + written > 0 : total > 0);
  const more: MenuItem[] = $derived([
    main === send ? bundle : send,
    {
      label: 'Copy Prompt',
      hint: 'Every unresolved request, as text for any agent',
      icon: Copy,
      disabled: unresolved === 0,
      run: () => run(copyPrompt),
    },
    {
      label: 'Copy picture',
      hint: 'The selected request’s screen, with its pins',
      icon: Image,
      disabled: total === 0,
      run: () => run(copyPicture),
    },
    {
      label: 'Copy JSON',
      hint: 'The selected request, or the latest',
      icon: Braces,
      disabled: total === 0,
      run: () => run(copyJson),
    },
    {
      label: 'Export report',
      hint: 'One HTML file, for people who have no agent',
      icon: FileText,
      disabled: total === 0,
      run: () => run(exportReport),
    },
    {
      label: 'See what an export holds',
      hint: 'Check it for private data first',
      icon: Eye,
      disabled: total === 0,
      run: () => (previews = true),
    },
  ]);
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
  <Menu label="More handoffs" items={more} />
  <button class={{ primary: due }} disabled={main.disabled} title={main.hint} onclick={main.run}>
    {#if running}<LoaderCircle class="spin" />{:else}<main.icon />{/if}{main.label}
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

  @media (width < 640px) or (height < 500px) {
    footer {
      gap: 6px;
      padding: 5px 8px 5px 2px;
    }
  }

  .failed {
    color: var(--danger);
  }
</style>
