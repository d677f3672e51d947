<script lang="ts">
  import { isTextField } from '../browser/keys';
  import { useApp } from '../state/app';

  const app = useApp();
  const { attempt } = app;

  let over = $state(false);

  function ondragover(event: DragEvent): void {
    if (!event.dataTransfer?.types.includes('Files')) return;
    event.preventDefault();
    over = true;
  }

  function take(event: Event, data: DataTransfer | null): void {
    over = false;
    const files = [...(data?.files ?? [])];
    if (files.length === 0) return;
    event.preventDefault();
    // A drop can be read only during its event.
    const folders = [...(data?.items ?? [])]
      .filter((item) => item.webkitGetAsEntry()?.isDirectory)
      .map((item) => item.getAsFileSystemHandle?.());
    attempt(async () => {
      const { openChosen, openFolders } = await import('../state/open-files');
      await (folders.length > 0 ? openFolders(app, folders, files) : openChosen(app, files));
    });
  }

  /** Office programs put a picture of the text beside the text. In a field, the text is meant. */
  function onpaste(event: ClipboardEvent): void {
    const { clipboardData: data, target } = event;
    if (!(isTextField(target) && data?.types.includes('text/plain'))) take(event, data);
  }
</script>

<svelte:window
  {ondragover}
  ondragleave={(event) => (over &&= event.relatedTarget !== null)}
  ondrop={(event) => take(event, event.dataTransfer)}
  {onpaste}
/>

{#if over}
  <div aria-hidden="true">
    <p class="card">Drop screenshots with their dumps, or a bundle, zipped or not</p>
  </div>
{/if}

<style>
  div {
    position: fixed;
    inset: 10px;
    z-index: 6;
    display: grid;
    place-items: center;
    border: 2px dashed var(--focus);
    border-radius: 14px;
    background: color-mix(in srgb, var(--ground) 80%, transparent);
    pointer-events: none;
  }

  p {
    padding: 14px 20px;
    font-size: 16px;
  }
</style>
