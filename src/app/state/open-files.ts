import { InputError } from '../../core/errors';
import { HANDOFF_FILE } from '../../core/handoff/page';
import { FIXTHIS_DIR } from '../../core/session/layout';
import { projectTree } from '../../storage/project-folder';
import { annotateFiles } from '../../workflows/page/annotate';
import { importFolder, openFiles } from '../../workflows/page/open';
import type { App } from './app';

/** In the Verify view a picture is compared. Anywhere else it is annotated. */
export function openChosen(app: App, files: File[]): Promise<void> {
  return openFiles(app, files, (picture, dump) =>
    app.router.page === 'verify' && !app.drafts.unfinished
      ? app.verifying.withFiles(picture, dump)
      : annotateFiles(app, picture, dump),
  );
}

/**
 * Opens a drop that has folders in it, as unzipped bundles.
 * @param files all of the drop, in which a folder also appears as a file
 */
export async function openFolders(
  app: App,
  dropped: (Promise<FileSystemHandle | null> | undefined)[],
  files: File[],
): Promise<void> {
  const folders = (await Promise.all(dropped)).flatMap((handle) =>
    handle?.kind === 'directory' ? (handle as FileSystemDirectoryHandle) : [],
  );
  if (folders.length === 0) {
    throw new InputError(
      'This browser cannot read a dropped folder. Use "Import unzipped folder" in History.',
    );
  }
  // All that a bundle unzips to may be dropped at once, and only one part of it is the session.
  const hidden = folders.find(({ name }) => name === FIXTHIS_DIR);
  if (hidden) return importFolder(app, hidden.name, projectTree(hidden));
  if (files.some(({ name }) => name === HANDOFF_FILE)) {
    throw new InputError(
      `The hidden ${FIXTHIS_DIR} folder, which holds the session, was left out. Drop the folder that ${HANDOFF_FILE} is in.`,
    );
  }
  for (const folder of folders) await importFolder(app, folder.name, projectTree(folder));
  const others = files.filter((file) => !folders.some(({ name }) => name === file.name));
  await openChosen(app, others);
}
