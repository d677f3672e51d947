<script lang="ts">
  import { takeFolder } from '../frame/folder-input';
  import { attempt } from '../frame/notices.svelte';
  import { linkProject, pickProject } from './link';

  const {
    label,
    quiet = false,
    mode = 'read',
  }: { label: string; quiet?: boolean; mode?: FileSystemPermissionMode } = $props();

  let input: HTMLInputElement;

  function pick(): void {
    if ('showDirectoryPicker' in window) attempt(() => pickProject(mode));
    else input.click();
  }

  function onchange(): void {
    const folder = takeFolder(input);
    if (folder) attempt(() => linkProject(folder.name, folder.files));
  }
</script>

<button class={{ quiet }} onclick={pick}>{label}</button>
<input type="file" hidden webkitdirectory bind:this={input} {onchange} />
