<script lang="ts">
  import FolderCode from '@lucide/svelte/icons/folder-code';
  import { folderOf } from '../browser/folder-input';
  import { useApp } from '../state/app';
  import { linkProject, pickProject } from '../state/link-project';
  import FileInput from './FileInput.svelte';

  const {
    label,
    quiet = false,
    mode = 'read',
  }: { label: string; quiet?: boolean; mode?: FileSystemPermissionMode } = $props();
  const app = useApp();
  const { attempt } = app;

  let input: FileInput;

  function pick(): void {
    if ('showDirectoryPicker' in window) attempt(() => pickProject(app, mode));
    else input.open();
  }

  function onpick(chosen: File[]): void {
    const { name, files } = folderOf(chosen);
    attempt(() => linkProject(app, name, files));
  }
</script>

<button class={{ quiet }} title={quiet ? label : undefined} onclick={pick}>
  {#if quiet}<FolderCode />{/if}<span class={{ spare: quiet }}>{label}</span>
</button>
<FileInput webkitdirectory bind:this={input} {onpick} />
