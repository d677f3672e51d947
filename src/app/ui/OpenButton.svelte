<script lang="ts">
  import FolderOpen from '@lucide/svelte/icons/folder-open';
  import { useApp } from '../state/app';
  import FileInput from './FileInput.svelte';

  const { kind, quiet = false }: { kind: 'capture' | 'bundle'; quiet?: boolean } = $props();
  const app = useApp();
  const { attempt } = app;

  let input: FileInput;

  function onpick(files: File[]): void {
    attempt(async () => {
      if (kind === 'capture') await (await import('../state/open-files')).openChosen(app, files);
      else await (await import('../../workflows/page/open')).importBundle(app, files[0] as File);
    });
  }
</script>

<button class={{ quiet }} onclick={() => input.open()}>
  {#if !quiet}<FolderOpen />{/if}
  {kind === 'capture' ? 'Open capture' : 'Import bundle'}
</button>
<FileInput
  multiple={kind === 'capture'}
  accept={kind === 'capture' ? '.png,.jpg,.jpeg,.webp,.xml,.uix,.txt,.json,.log' : '.zip'}
  bind:this={input}
  {onpick}
/>
