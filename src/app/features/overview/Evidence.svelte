<script lang="ts">
  import LoaderCircle from '@lucide/svelte/icons/loader-circle';
  import { InputError } from '../../../core/errors';
  import type { Item } from '../../../core/schema/item';
  import type {
    Attachment,
    EvidencePreset,
    FailureReason,
  } from '../../../core/schema/runtime-evidence';
  import type { Session } from '../../../core/schema/session';
  import { collectEvidence } from '../../../workflows/page/evidence';
  import { useApp } from '../../state/app';

  const { session, item }: { session: Session; item: Item } = $props();
  const app = useApp();
  const { phone, sessions, attempt } = app;

  const PRESETS: [EvidencePreset, string][] = [
    ['logs', 'Log'],
    ['memory', 'Memory'],
    ['performance', 'Frames'],
    ['baseline', 'All three'],
  ];
  const TYPES: Record<Attachment['type'], string> = {
    logcat_window: 'Log',
    memory_summary: 'Memory',
    frame_summary: 'Frames',
    trace_artifact: 'Trace',
  };
  const FAILURES: Partial<Record<FailureReason, string>> = {
    device_changed: 'This screen is from another phone. Connect that one.',
    package_unavailable: 'The app is not installed on this phone.',
    process_not_running: 'The app is not running. Open it first.',
    context_changed: 'The app was installed again meanwhile. Try again.',
    quota_exceeded: 'Evidence has reached its limit of 250 MB. Delete an old session.',
    collector_unsupported: 'This phone does not report it.',
    permission_denied: 'This phone refuses to report it.',
    artifact_write_failed: 'The browser could not store it. Free some disk space.',
  };

  const attachments = $derived(
    session.runtimeEvidence.filter(({ evidenceId }) =>
      item.runtimeEvidenceIds.includes(evidenceId),
    ),
  );
  const offered = $derived(
    phone.connected && !sessions.locked && session.runtimeEvidencePolicy !== 'off',
  );
  let busy = $state(false);

  async function run(preset: EvidencePreset): Promise<void> {
    if (busy) return;
    busy = true;
    const { attachmentIds, failureReason } = await collectEvidence(app, {
      sessionId: session.sessionId,
      itemIds: [item.itemId],
      preset,
      trigger: 'console_manual',
    }).finally(() => (busy = false));
    if (attachmentIds.length > 0 || !failureReason) return;
    throw new InputError(
      `No evidence was collected. ${FAILURES[failureReason] ?? 'The phone did not answer in time. Try again.'}`,
    );
  }
</script>

{#if attachments.length > 0 || offered}
  <section class="stack tight small" aria-label="Runtime evidence">
    {#if attachments.length > 0}
      <dl>
        {#each attachments as { evidenceId, type, summary } (evidenceId)}
          <dt class="muted">{TYPES[type]}</dt>
          <dd>{summary}</dd>
        {/each}
      </dl>
    {/if}
    {#if offered}
      <div class="row wrap" role="group" aria-label="Collect" aria-busy={busy}>
        <span class="muted">Collect</span>
        {#each PRESETS as [preset, label] (preset)}
          <button class="chip" onclick={() => attempt(() => run(preset))}>{label}</button>
        {/each}
        {#if busy}<LoaderCircle class="spin" />{/if}
      </div>
    {/if}
  </section>
{/if}

<style>
  .row {
    gap: 5px;
  }

  .row span {
    width: 60px;
  }
</style>
