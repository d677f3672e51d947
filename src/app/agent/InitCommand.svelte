<script lang="ts">
  import Copy from '@lucide/svelte/icons/copy';
  import { attempt } from '../frame/notices.svelte';
  import { copyText } from '../handoff/clipboard';

  /** `serve` says how its copy is started. On a static host, the reader's copy is unknown. */
  const command = fetch('installation.json')
    .then((reply) => reply.json() as Promise<{ command?: string }>)
    .catch(() => ({ command: undefined }))
    .then(({ command = 'fixthis-web' }) => `${command} init`);
</script>

{#await command then line}
  <span class="row command">
    <code>{line}</code>
    <button
      class="icon"
      aria-label="Copy command"
      title="Copy"
      onclick={() => attempt(() => copyText(line, 'Copied the command.'))}
    >
      <Copy />
    </button>
  </span>
{/await}

<style>
  .command {
    justify-content: space-between;
    gap: 2px;
    padding-left: 10px;
    border-radius: var(--radius);
    background: var(--sunken);
    color: var(--ink);
  }

  code {
    padding: 4px 0;
    overflow-wrap: anywhere;
  }
</style>
