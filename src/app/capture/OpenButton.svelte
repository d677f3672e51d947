<script lang="ts">
  import FolderOpen from '@lucide/svelte/icons/folder-open';
  import { attempt } from '../frame/notices.svelte';
  import { importBundle } from '../handoff/import';
  import { openFiles } from './open-files';

  const { kind, quiet = false }: { kind: 'capture' | 'bundle'; quiet?: boolean } = $props();

  let input: HTMLInputElement;

  function onchange(): void {
    const files = [...(input.files ?? [])];
    // Choosing the same file again must fire again.
    input.value = '';
    attempt(() => (kind === 'capture' ? openFiles(files) : files[0] && importBundle(files[0])));
  }
</script>

<button class={{ quiet }} onclick={() => input.click()}>
  {#if !quiet}<FolderOpen />{/if}
  {kind === 'capture' ? 'Open capture' : 'Import bundle'}
</button>
<input
  type="file"
  hidden
  multiple={kind === 'capture'}
  accept={kind === 'capture' ? '.png,.jpg,.jpeg,.webp,.xml,.uix,.txt,.json,.log' : '.zip'}
  bind:this={input}
  {onchange}
/>
