import { folder } from '../agent/folder.svelte';
import { attempt } from '../frame/notices.svelte';
import { attachSources } from './attach';
import { project } from './project.svelte';

export async function linkProject(...chosen: Parameters<typeof project.link>): Promise<void> {
  try {
    await project.link(...chosen);
  } finally {
    await folder.attach();
  }
  attempt(attachSources);
}

export async function pickProject(mode: FileSystemPermissionMode): Promise<void> {
  const handle = await showDirectoryPicker({ id: 'project', mode }).catch((error: unknown) => {
    if (!(error instanceof DOMException && error.name === 'AbortError')) throw error;
  });
  if (handle) await linkProject(handle.name, handle);
}

export async function unlinkProject(): Promise<void> {
  await project.unlink();
  await folder.attach();
}
