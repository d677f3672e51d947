<script lang="ts">
  import { takeFolder } from '../frame/folder-input';
  import { attempt } from '../frame/notices.svelte';
  import { importFolder } from './import';

  const { onpicked }: { onpicked(): void } = $props();

  let input: HTMLInputElement;

  function onchange(): void {
    const folder = takeFolder(input);
    if (!folder) return;
    attempt(() => importFolder(folder.name, folder.files));
    onpicked();
  }
</script>

<button class="quiet" onclick={() => input.click()}>Import unzipped folder</button>
<input type="file" hidden webkitdirectory bind:this={input} {onchange} />
