import type { ProjectFolder } from '../../storage/project-folder';
import type { App } from './app';

const WSL_NOTE =
  'No folder was linked. If it is in WSL, the browser cannot open it: keep the project on a Windows drive, or press "Export bundle" and give the agent that file.';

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
  // Chromium refuses a folder in WSL with the same error as a cancel.
  else if (navigator.userAgent.includes('Windows')) app.notices.note(WSL_NOTE);
}

export async function unlinkProject({ project, folder }: App): Promise<void> {
  await project.unlink();
  await folder.attach();
}
