<script lang="ts">
  import { counted } from '../../core/text';
  import { capturing } from '../capture/freeze.svelte';
  import { recapture } from '../capture/recapture';
  import ConnectionCard from '../connect/ConnectionCard.svelte';
  import { phone } from '../connect/phone.svelte';
  import Centred from '../frame/Centred.svelte';
  import { attempt } from '../frame/notices.svelte';
  import Thumbnail from '../overview/Thumbnail.svelte';
  import { whenText } from '../sessions/labels';
  import { drafts } from './drafts.svelte';
  import { discardDraft } from './finish.svelte';

  const draft = $derived(drafts.waiting[0]);
</script>

{#if draft}
  {const live = $derived(draft.context.deviceSerial !== undefined)}
  <Centred>
    <h2>You have an unfinished screen</h2>
    <div class="card draft">
      <Thumbnail
        sessionId={draft.sessionId}
        screen={draft.screen}
        marks={draft.items.map((pin) => ({ box: pin.bounds }))}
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
        <div class="row">
          <button
            class="primary"
            disabled={capturing.again}
            onclick={() => attempt(() => drafts.next())}
          >
            Recover
          </button>
          {#if live}
            <button
              disabled={!phone.status.canCapture || capturing.again}
              onclick={() => attempt(() => recapture(draft))}
            >
              Recapture
            </button>
          {/if}
          <button
            class="quiet danger"
            disabled={capturing.again}
            onclick={() => attempt(() => discardDraft(draft))}
          >
            Discard
          </button>
        </div>
      </div>
    </div>
    {#if live && !phone.status.canCapture}
      <div class="card"><ConnectionCard offersAnnotate={false} /></div>
    {/if}
  </Centred>
{/if}

<style>
  .card {
    padding: 22px;
  }

  .draft {
    display: grid;
    grid-template-columns: 100px minmax(0, 1fr);
    gap: 22px;
  }
</style>
