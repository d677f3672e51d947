<script lang="ts">
  import { attempt } from '../frame/notices.svelte';
  import { importFolder } from './import';

  const { onpicked }: { onpicked(): void } = $props();

  let input: HTMLInputElement;

  function onchange(): void {
    const files = [...(input.files ?? [])];
    input.value = '';
    const [name] = files[0]?.webkitRelativePath.split('/') ?? [];
    const paths = files.map(
      (file) => [file.webkitRelativePath.replace(/^[^/]*\//, ''), file] as const,
    );
    if (!name) return;
    attempt(() => importFolder(name, new Map(paths)));
    onpicked();
  }
</script>

<button class="quiet" onclick={() => input.click()}>Import unzipped folder</button>
<input type="file" hidden webkitdirectory bind:this={input} {onchange} />
