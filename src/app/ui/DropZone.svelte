<script lang="ts">
  import { meantByPaste } from '../../core/picture/pasted';
  import { isDump } from '../../core/screen/opened-files';
  import { attachPictures } from '../../workflows/page/attached-pictures';
  import { isTextField } from '../browser/keys';
  import { useApp } from '../state/app';

  const app = useApp();
  const { attaching, attempt } = app;

  const OPENS = 'Drop screenshots with their dumps, or a bundle, zipped or not';
  let hint = $state<string>();

  /** A bundle, or a screenshot that comes with its dump, is opened whatever is selected. */
  function isToOpen(files: File[]): boolean {
    return files.some((file) => isDump(file) || /\.zip$/i.test(file.name));
  }

  function ondragover(event: DragEvent): void {
    if (!event.dataTransfer?.types.includes('Files')) return;
    event.preventDefault();
    // Until the drop, files have types and no names.
    const pictures = [...event.dataTransfer.items].every(
      ({ kind, type }) => kind !== 'file' || type.startsWith('image/'),
    );
    const receiver = pictures && attaching.receiverFor(event);
    hint = receiver ? `Drop to attach to ${receiver.label}` : OPENS;
  }

  function take(event: Event, data: DataTransfer | null): void {
    hint = undefined;
    const files = [...(data?.files ?? [])];
    if (files.length === 0) return;
    event.preventDefault();
    // A drop can be read only during its event.
    const folders = [...(data?.items ?? [])]
      .filter((item) => item.webkitGetAsEntry()?.isDirectory)
      .map((item) => item.getAsFileSystemHandle?.());
    const receiver = folders.length === 0 && !isToOpen(files) && attaching.receiverFor(event);
    if (receiver) {
      receiver.select?.();
      return attempt(() => attachPictures(app, receiver.owner, files));
    }
    attempt(async () => {
      const { openChosen, openFolders } = await import('../state/open-files');
      await (folders.length > 0 ? openFolders(app, folders, files) : openChosen(app, files));
    });
  }

  function onpaste(event: ClipboardEvent): void {
    const { clipboardData: data, target } = event;
    if (!isTextField(target) || !data?.types.includes('text/plain')) return take(event, data);
    const files = [...data.files];
    const receiver = target instanceof HTMLTextAreaElement && attaching.receiverFor(event);
    if (!receiver || files.length === 0 || isToOpen(files)) return;
    const meant = meantByPaste({
      text: data.getData('text/plain'),
      html: data.getData('text/html'),
      types: data.types,
      fileNames: files.map(({ name }) => name),
    });
    if (meant === 'pictures') event.preventDefault();
    if (meant !== 'text') attempt(() => attachPictures(app, receiver.owner, files));
  }
</script>

<svelte:window
  {ondragover}
  ondragleave={(event) => (hint = event.relatedTarget ? hint : undefined)}
  ondrop={(event) => take(event, event.dataTransfer)}
  {onpaste}
/>

{#if hint}
  <div aria-hidden="true"><p class="card">{hint}</p></div>
{/if}

<style>
  div {
    position: fixed;
    inset: 10px;
    z-index: 6;
    display: grid;
    place-items: start center;
    padding: 6px;
    border: 2px dashed var(--focus);
    border-radius: 14px;
    background: color-mix(in srgb, var(--focus) 7%, transparent);
    pointer-events: none;
  }

  p {
    padding: 14px 20px;
    box-shadow: var(--shadow);
    font-size: 16px;
  }
</style>
