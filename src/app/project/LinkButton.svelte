<script lang="ts">
  import { attempt } from '../frame/notices.svelte';
  import { attachSources } from './attach';
  import { project } from './project.svelte';

  const { label, quiet = false }: { label: string; quiet?: boolean } = $props();

  let input: HTMLInputElement;

  async function link(...folder: Parameters<typeof project.link>): Promise<void> {
    await project.link(...folder);
    await attachSources();
  }

  async function pick(): Promise<void> {
    if (!('showDirectoryPicker' in window)) return input.click();
    const handle = await showDirectoryPicker({ id: 'project' }).catch((error: unknown) => {
      if (!(error instanceof DOMException && error.name === 'AbortError')) throw error;
    });
    if (handle) await link(handle.name, handle);
  }

  function onchange(): void {
    const files = [...(input.files ?? [])];
    input.value = '';
    const [name] = files[0]?.webkitRelativePath.split('/') ?? [];
    const paths = files.map(
      (file) => [file.webkitRelativePath.replace(/^[^/]*\//, ''), file] as const,
    );
    if (name) attempt(() => link(name, new Map(paths)));
  }
</script>

<button class={{ quiet }} onclick={() => attempt(pick)}>{label}</button>
<input type="file" hidden webkitdirectory bind:this={input} {onchange} />
