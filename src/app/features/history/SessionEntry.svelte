<script lang="ts">
  import type { SessionSummary } from '../../../core/schema/session';
  import { sessionTitle } from '../../../core/session/wording';
  import { counted } from '../../../core/text';
  import type { ListedSession } from '../../../storage/sessions';
  import { whenText } from '../../browser/dates';
  import { useApp } from '../../state/app';

  const {
    summary,
    onlyHere = false,
    onclick,
  }: {
    summary: SessionSummary & Partial<ListedSession>;
    onlyHere?: boolean;
    onclick(): void;
  } = $props();
  const { sessions } = useApp();
</script>

<button class="quiet grow" {onclick}>
  <span class="row wrap">
    <span class="clip">{sessionTitle(summary)}</span>
    {#if summary.sessionId === sessions.current?.sessionId}<span class="tag">Current</span>{/if}
    {#if summary.simulated}<span class="tag">Simulated</span>{/if}
    {#if summary.attention}<span class="tag waiting">{summary.attention} for you</span>{/if}
    {#if summary.copyOf}<span class="tag">Copy</span>{/if}
    {#if summary.status === 'closed'}<span class="tag">Closed</span>{/if}
  </span>
  <span class="light muted small clip">
    {counted(summary.itemsCount, 'request')} on {counted(
      summary.reviewedScreens ?? summary.screensCount,
      'screen',
    )} ·
    {whenText(summary.updatedAtEpochMillis)}{onlyHere ? ' · only in this browser' : ''}
  </span>
</button>

<style>
  button {
    flex-direction: column;
    align-items: stretch;
    gap: 2px;
    margin-left: -8px;
    padding: 7px 8px;
    text-align: left;
  }

  .wrap {
    row-gap: 2px;
  }

  .waiting {
    color: var(--focus);
  }
</style>
