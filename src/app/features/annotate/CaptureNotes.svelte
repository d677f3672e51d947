<script lang="ts">
  import { displaysDiffer } from '../../../core/display/settings';
  import { present } from '../../../core/lists';
  import type { DraftWorkspace } from '../../../core/schema/draft';
  import { conditionNotes } from '../../../core/screen/conditions';
  import { restoreFrame } from '../../../workflows/page/annotate';
  import { recapture, undoRecapture } from '../../../workflows/page/recapture';
  import { useApp } from '../../state/app';
  import PhoneCheckButton from '../../ui/PhoneCheckButton.svelte';
  import ScreenConditions from '../../ui/item/ScreenConditions.svelte';

  const { draft }: { draft: DraftWorkspace } = $props();
  const app = useApp();
  const { drafts, phone, sessions, attempt } = app;

  const screen = $derived(draft.screen);
  const saved = $derived(sessions.current?.screens ?? []);
  const live = $derived(draft.context.deviceSerial !== undefined);
  const problems = $derived(
    present([
      !drafts.showsVideo && screen.screenshot?.captureFailedReason,
      ...screen.errors.map(({ message }) => message),
    ]),
  );
  const twin = $derived(
    saved.find(
      (other) =>
        other.screenId !== screen.screenId &&
        !displaysDiffer(other, screen) &&
        other.contentSignature &&
        other.contentSignature === screen.contentSignature,
    ),
  );
</script>

<div class="stack close" aria-live="polite">
  <ScreenConditions {screen} />
  {#if problems.length > 0 && (phone.connected || !live)}
    <div class="caution stack close">
      {#each problems as problem, index (index)}<p>{problem}</p>{/each}
      {#if live && phone.status.canCapture}
        <div class="row">
          <button
            disabled={drafts.job !== undefined || draft.lifecycle === 'capturing'}
            onclick={() => attempt(() => recapture(app, draft))}
          >
            Recapture
          </button>
          <PhoneCheckButton />
        </div>
      {/if}
    </div>
  {/if}
  {#if live && !phone.connected}
    <div class="caution stack close">
      <p>{phone.status.headline}. You can go on with this screen and save it.</p>
      {#if problems.length > 0}<p>
          Its capture is incomplete. Recapture once the phone is back.
        </p>{/if}
      {#if phone.status.primaryAction === 'RECONNECT' || phone.status.primaryAction === 'TRY_AGAIN'}
        <button onclick={() => attempt(() => phone.reconnect())}>Reconnect</button>
      {/if}
    </div>
  {/if}
  {#if drafts.earlierFrame && draft.items.length === 0}
    {const frame = $derived(drafts.earlierFrame)}
    <div class="caution stack close">
      <p>The phone had moved on from the preview, so this is what it shows now.</p>
      <button onclick={() => restoreFrame(app, draft.workspaceId, frame)}>
        Use the earlier picture
      </button>
    </div>
  {/if}
  {#if drafts.beforeRecapture}
    <p class="row muted small">
      <span class="grow">The pins were moved to a new capture.</span>
      <button
        class="quiet"
        disabled={drafts.job !== undefined}
        onclick={() => attempt(() => undoRecapture(app))}
      >
        Bring back the old one
      </button>
    </p>
  {/if}
  {#each conditionNotes(screen) as note (note)}<p class="muted small">{note}</p>{/each}
  {#if twin}
    <p class="muted small">“{twin.displayName}” in this session has the same content.</p>
  {/if}
</div>

<style>
  .stack:not(:has(*)) {
    position: absolute;
  }

  .caution :global(button) {
    align-self: start;
    color: var(--ink);
  }
</style>
