<script lang="ts">
  import { counted } from '../../../core/text';
  import { recapture } from '../../../workflows/page/recapture';
  import { discardDraft } from '../../../workflows/page/save';
  import { whenText } from '../../browser/dates';
  import { useApp } from '../../state/app';
  import Centred from '../../ui/Centred.svelte';
  import ConnectionCard from '../../ui/ConnectionCard.svelte';
  import ScreenPicture from '../../ui/stage/ScreenPicture.svelte';

  const app = useApp();
  const { drafts, phone, attempt } = app;

  const draft = $derived(drafts.waiting[0]);
  const busy = $derived(drafts.job !== undefined);
</script>

{#if draft}
  {const live = $derived(draft.context.deviceSerial !== undefined)}
  <Centred>
    <h2>You have an unfinished screen</h2>
    <div class="card draft">
      <ScreenPicture
        sessionId={draft.sessionId}
        screen={draft.screen}
        marks={draft.items.map((pin) => ({ box: pin.bounds, marks: pin.marks }))}
      />
      <div class="stack grow">
        <div>
          <h3 class="clip">{draft.screen.displayName}</h3>
          <p class="muted small">
            {counted(draft.items.length, 'pin')} · {whenText(draft.updatedAtEpochMillis)}
          </p>
        </div>
        <p class="muted grow">
          Go on where you left off{live ? ', or move the pins to what the phone shows now' : ''}.
          {#if drafts.waiting.length > 1}{counted(drafts.waiting.length - 1, 'more capture')} to follow.{/if}
        </p>
        <div class="row wrap">
          <button class="primary" disabled={busy} onclick={() => attempt(() => drafts.next())}>
            Recover
          </button>
          {#if live}
            <button
              disabled={!phone.status.canCapture || busy}
              onclick={() => attempt(() => recapture(app, draft))}
            >
              Recapture
            </button>
          {/if}
          <button
            class="quiet danger"
            disabled={busy}
            onclick={() => attempt(() => discardDraft(app, draft))}
          >
            Discard
          </button>
        </div>
      </div>
    </div>
    {#if live && !phone.status.canCapture}
      <div class="card"><ConnectionCard /></div>
    {/if}
  </Centred>
{/if}

<style>
  .card {
    padding: clamp(14px, 3vw, 22px);
  }

  .draft {
    display: grid;
    grid-template-columns: min(100px, 22%) minmax(0, 1fr);
    gap: clamp(12px, 3vw, 22px);
  }

  @media (width < 640px) {
    .draft {
      grid-template-columns: minmax(0, 1fr);
    }

    .draft > :global(:first-child) {
      width: 64px;
    }
  }

  @media (width < 640px) and (height < 600px) {
    .draft > :global(:first-child) {
      display: none;
    }
  }
</style>
