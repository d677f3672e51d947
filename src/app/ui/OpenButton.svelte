<script lang="ts">
  import ImagePlus from '@lucide/svelte/icons/image-plus';
  import PackageOpen from '@lucide/svelte/icons/package-open';
  import { useApp } from '../state/app';
  import FileInput from './FileInput.svelte';

  const { kind, quiet = false }: { kind: 'capture' | 'bundle'; quiet?: boolean } = $props();
  const app = useApp();
  const { attempt } = app;

  const label = $derived(kind === 'capture' ? 'Open capture' : 'Import bundle');
  let input: FileInput;

  function onpick(files: File[]): void {
    attempt(async () => {
      if (kind === 'capture') await (await import('../state/open-files')).openChosen(app, files);
      else await (await import('../../workflows/page/open')).importBundle(app, files[0] as File);
    });
  }
</script>

<button class={{ quiet }} title={quiet ? label : undefined} onclick={() => input.open()}>
  {#if kind === 'capture'}<ImagePlus />{:else}<PackageOpen />{/if}
  <span class={{ spare: quiet }}>{label}</span>
</button>
<FileInput
  multiple={kind === 'capture'}
  accept={kind === 'capture' ? '.png,.jpg,.jpeg,.webp,.xml,.uix,.txt,.json,.log' : '.zip'}
  bind:this={input}
  {onpick}
/>
