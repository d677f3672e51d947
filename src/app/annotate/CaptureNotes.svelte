<script lang="ts">
  import { present } from '../../core/lists';
  import type { DraftWorkspace } from '../../core/schema/draft';
  import { conditionNotes } from '../../core/screen/conditions';
  import { capturing, restoreFrozenFrame } from '../capture/freeze.svelte';
  import { recapture } from '../capture/recapture';
  import { phone } from '../connect/phone.svelte';
  import { attempt } from '../frame/notices.svelte';
  import { sessions } from '../sessions/sessions.svelte';
  import { finishing } from './finish.svelte';

  const { draft }: { draft: DraftWorkspace } = $props();

  const screen = $derived(draft.screen);
  const saved = $derived(sessions.current?.screens ?? []);
  const live = $derived(draft.context.deviceSerial !== undefined);
  const problems = $derived(
    present([
      !capturing.showsVideo(draft) && screen.screenshot?.captureFailedReason,
      ...screen.errors.map(({ message }) => message),
    ]),
  );
  const twin = $derived(
    saved.find(
      (other) =>
        other.screenId !== screen.screenId &&
        other.contentSignature &&
        other.contentSignature === screen.contentSignature,
    ),
  );
</script>

<div class="stack" aria-live="polite">
  {#if problems.length > 0 && (phone.connected || !live)}
    <div class="caution stack">
      {#each problems as problem, index (index)}<p>{problem}</p>{/each}
      {#if live && phone.status.canCapture}
        <button
          disabled={capturing.again || finishing.busy || draft.lifecycle === 'capturing'}
          onclick={() => attempt(() => recapture(draft))}
        >
          Recapture
        </button>
      {/if}
    </div>
  {/if}
  {#if live && !phone.connected}
    <div class="caution stack">
      <p>{phone.status.headline}. You can go on with this screen and save it.</p>
      {#if problems.length > 0}<p>
          Its capture is incomplete. Recapture once the phone is back.
        </p>{/if}
      {#if phone.status.primaryAction === 'RECONNECT' || phone.status.primaryAction === 'TRY_AGAIN'}
        <button onclick={() => attempt(() => phone.reconnect())}>Reconnect</button>
      {/if}
    </div>
  {/if}
  {#if capturing.superseded?.workspaceId === draft.workspaceId && draft.items.length === 0}
    <div class="caution stack">
      <p>The phone had moved on from the preview, so this is what it shows now.</p>
      <button onclick={restoreFrozenFrame}>Use the earlier picture</button>
    </div>
  {/if}
  {#each conditionNotes(screen) as note (note)}<p class="muted small">{note}</p>{/each}
  {#if twin}
    <p class="muted small">“{twin.displayName}” in this session has the same content.</p>
  {/if}
</div>

<style>
  .stack {
    gap: 8px;
  }

  .stack:not(:has(*)) {
    position: absolute;
  }

  button {
    align-self: start;
    color: var(--ink);
  }
</style>
