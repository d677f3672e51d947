<script lang="ts">
  import X from '@lucide/svelte/icons/x';
  import { untrack } from 'svelte';
  import { describeChange } from '../../../core/display/settings';
  import { useApp } from '../../state/app';
  import IconButton from '../../ui/IconButton.svelte';

  const app = useApp();
  const { checking, phone, sessions, attempt } = app;

  const switched = $derived(describeChange(phone.changes.switched));
  let restoring = $state(false);
  let dismissed = $state(false);

  async function restore(): Promise<void> {
    restoring = true;
    const { restoreDisplay } = await import('../../../workflows/page/display');
    await restoreDisplay(app).finally(() => (restoring = false));
  }

  // Dismissing it for one phone must not hide that the next is left changed.
  $effect(() => {
    if (switched) dismissed = false;
  });

  /** Nothing can put the phone back once this tab is closed. */
  function askBeforeLeaving(event: BeforeUnloadEvent): void {
    if (switched && !phone.link.simulated) event.preventDefault();
  }

  // A check belongs to its session. Annotating one of its pictures may start the first.
  const sessionId = $derived(sessions.current?.sessionId);
  $effect(() => {
    if (sessionId) return () => untrack(() => checking.close());
  });
</script>

<svelte:window onbeforeunload={askBeforeLeaving} />

<section aria-label="Changes to the phone" aria-live="polite">
  {#if switched && !checking.check?.doing}
    <div class="row banner warning">
      <p class="grow"><b>The phone is changed:</b> {switched}.</p>
      <button disabled={restoring} onclick={() => attempt(restore)}>Restore</button>
    </div>
  {:else if phone.changes.elsewhere && !dismissed}
    <div class="row banner warning">
      <p class="grow">
        <b>A phone still has changed settings.</b>
        {phone.changes.mayBeHere
          ? 'If it is this one, they are being restored.'
          : 'Connect it again to restore them.'}
      </p>
      <IconButton icon={X} label="Dismiss" onclick={() => (dismissed = true)} />
    </div>
  {/if}
  {#if checking.check && !checking.shown}
    <div class="row banner">
      <p class="grow clip muted">The check of <b>{checking.check.name}</b> has more pictures.</p>
      <button onclick={() => attempt(() => checking.reopen())}>Show the check</button>
      <IconButton icon={X} label="Close the check" onclick={() => checking.close()} />
    </div>
  {/if}
</section>

{#if checking.check && checking.shown}
  {const check = $derived(checking.check)}
  {#await import('./CheckDialog.svelte') then { default: CheckDialog }}<CheckDialog
      {check}
    />{/await}
{/if}

<style>
  b {
    font-weight: 600;
  }

  .warning button {
    color: var(--ink);
  }
</style>
