<script lang="ts">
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
    const files = [...(input.files ?? [])];
    input.value = '';
    const [name] = files[0]?.webkitRelativePath.split('/') ?? [];
    const paths = files.map(
      (file) => [file.webkitRelativePath.replace(/^[^/]*\//, ''), file] as const,
    );
    if (name) attempt(() => linkProject(name, new Map(paths)));
  }
</script>

<button class={{ quiet }} onclick={pick}>{label}</button>
<input type="file" hidden webkitdirectory bind:this={input} {onchange} />
