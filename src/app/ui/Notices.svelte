<script lang="ts">
  import Check from '@lucide/svelte/icons/check';
  import Info from '@lucide/svelte/icons/info';
  import X from '@lucide/svelte/icons/x';
  import { useApp } from '../state/app';
  import IconButton from './IconButton.svelte';

  const { notices, attempt } = useApp();
</script>

<section class="stack" aria-label="Notices" aria-live="polite">
  {#each notices.shown as notice (notice)}
    <div class="card {notice.kind}" role={notice.kind === 'problem' ? 'alert' : 'status'}>
      <span class="sign">
        {#if notice.kind === 'done'}<Check />{:else}<Info />{/if}
      </span>
      <div class="grow">
        <p>{notice.text}</p>
        {#if notice.action}
          {const { label, run } = $derived(notice.action)}
          <button
            class="primary"
            onclick={() => attempt(() => run().then(() => notices.dismiss(notice)))}
          >
            {label}
          </button>
        {/if}
      </div>
      {#if notice.kind !== 'done'}
        <IconButton icon={X} label="Dismiss" onclick={() => notices.dismiss(notice)} />
      {/if}
    </div>
  {/each}
</section>

<style>
  section {
    position: fixed;
    bottom: 66px;
    left: 14px;
    z-index: 5;
    gap: 8px;
    justify-content: end;
    width: 340px;
    max-height: calc(100dvh - 76px);
    pointer-events: none;
  }

  .card {
    display: flex;
    align-items: start;
    gap: 9px;
    padding: 6px 6px 6px 13px;
    border-radius: 10px;
    box-shadow: var(--shadow);
    overflow-wrap: anywhere;
  }

  .card:not(.done) {
    pointer-events: auto;
  }

  p {
    padding: 6px 4px 6px 0;
    white-space: pre-line;
  }

  .primary {
    margin-bottom: 6px;
  }

  .sign {
    display: flex;
    padding-top: 8px;
  }

  .done .sign {
    color: var(--good);
  }

  .problem .sign {
    color: var(--danger);
  }
</style>
