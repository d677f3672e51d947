<script lang="ts">
  import Copy from '@lucide/svelte/icons/copy';
  import { useApp } from '../state/app';
  import { copyText } from '../state/clipboard';
  import IconButton from './IconButton.svelte';

  const { line }: { line: string } = $props();
  const app = useApp();
  const { attempt } = app;
</script>

<span class="row command">
  <code>{line}</code>
  <IconButton
    icon={Copy}
    label="Copy the command"
    onclick={() => attempt(() => copyText(app, line, 'Copied the command.'))}
  />
</span>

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
