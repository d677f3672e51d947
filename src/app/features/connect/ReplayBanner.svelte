<script lang="ts">
  import LoaderCircle from '@lucide/svelte/icons/loader-circle';
  import X from '@lucide/svelte/icons/x';
  import { useApp } from '../../state/app';
  import IconButton from '../../ui/IconButton.svelte';

  const { drafts, replaying, sessions } = useApp();

  // A replay belongs to its session, and would change the screen under a new draft.
  const sessionId = $derived(sessions.current?.sessionId);
  const draftId = $derived(drafts.open?.workspaceId);
  $effect(() => {
    void [sessionId, draftId];
    replaying.stop();
    replaying.failure = undefined;
  });
</script>

<section aria-label="Replay" aria-live="polite">
  {#if replaying.progress}
    <div class="row banner">
      <LoaderCircle class="spin" />
      <p class="grow clip">
        <b>{replaying.progress.heading}</b>
        <span class="muted">{replaying.progress.doing}</span>
      </p>
      <button onclick={() => replaying.stop()}>Stop</button>
    </div>
  {:else if replaying.failure}
    <div class="row banner warning">
      <p class="grow"><b>{replaying.failure.heading}.</b> {replaying.failure.why}</p>
      <IconButton icon={X} label="Dismiss" onclick={() => (replaying.failure = undefined)} />
    </div>
  {/if}
</section>

<style>
  b {
    margin-right: 4px;
    font-weight: 600;
  }
</style>
