import type { ProjectFolder } from '../../storage/project-folder';
import type { App } from './app';

export async function linkProject(app: App, name: string, folder: ProjectFolder): Promise<void> {
  if (!(await app.project.link(name, folder))) return;
  // Requests can be sent while a large project is still being read.
  await Promise.all([app.folder.attach(), app.project.refresh(true)]);
}

export async function pickProject(app: App, mode: FileSystemPermissionMode): Promise<void> {
  const handle = await showDirectoryPicker({ id: 'project', mode }).catch((error: unknown) => {
    if (!(error instanceof DOMException && error.name === 'AbortError')) throw error;
  });
  if (handle) await linkProject(app, handle.name, handle);
}

export async function unlinkProject({ project, folder }: App): Promise<void> {
  await project.unlink();
  await folder.attach();
}
