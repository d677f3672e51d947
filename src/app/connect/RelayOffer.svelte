<script lang="ts">
  import Copy from '@lucide/svelte/icons/copy';
  import type { Installation } from '../../core/connection/relay';
  import { attempt, notices } from '../frame/notices.svelte';

  const { lead }: { lead: string } = $props();

  const DEFAULT_PORT = '4747';

  /** Absent on a static host, and while offline. */
  let own = $state<string>();
  fetch('installation.json')
    .then((reply) => reply.json() as Promise<Installation>)
    .then(({ command }) => (own = command))
    .catch(() => {});

  const port = $derived(
    own && location.port !== DEFAULT_PORT ? ` --port ${location.port || 80}` : '',
  );
  const command = $derived(`${own ?? 'fixthis-web'} serve --adb${port}`);

  async function copy(): Promise<void> {
    await navigator.clipboard.writeText(command);
    notices.done('The command is copied.');
  }
</script>

<section class="stack" aria-label="Connect through adb">
  <p class="muted">
    <b>{lead}</b>
    {#if own}
      Stop fixthis-web and start it like this. This page then connects through adb.
    {:else}
      Run fixthis-web on this computer like this, and open the address that it prints.
    {/if}
  </p>
  <div class="row command">
    <code class="grow">{command}</code>
    <button class="icon" aria-label="Copy the command" onclick={() => attempt(copy)}>
      <Copy />
    </button>
  </div>
</section>

<style>
  section {
    gap: 8px;
  }

  b {
    color: var(--ink);
    font-weight: 500;
  }

  .command {
    padding: 4px 4px 4px 12px;
    border-radius: var(--radius);
    background: var(--sunken);
    overflow-wrap: anywhere;
  }
</style>
