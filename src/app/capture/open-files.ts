import { openDraft } from '../../core/draft/workspace';
import { InputError, messageOf } from '../../core/errors';
import { FIXTHIS_DIR } from '../../core/session/layout';
import { HANDOFF_FILE } from '../../core/handoff/page';
import type { DraftWorkspace } from '../../core/schema/draft';
import type { Screen } from '../../core/schema/screen';
import { pairFiles } from '../../core/screen/opened-files';
import { loadArtifact } from '../../storage/sessions';
import { drafts } from '../annotate/drafts.svelte';
import { newId } from '../frame/ids';
import { notices } from '../frame/notices.svelte';
import { route } from '../frame/route.svelte';
import { importBundle, importFolder } from '../handoff/import';
import { sessions } from '../sessions/sessions.svelte';
import { verifying } from '../verify/verifying.svelte';
import { openWhole } from './whole';

function draftOf(sessionId: string, screen: Screen, now: number): DraftWorkspace {
  return openDraft({ sessionId, workspaceId: newId(), screen, lifecycle: 'editing', now });
}

async function openCapture(picture: File, dump: File | undefined): Promise<void> {
  const { screen: opened, picture: blob } = await openWhole(picture, dump);
  const ahead = drafts.waiting.at(-1) ?? drafts.open;
  if (ahead && sessions.current?.simulated) {
    throw new InputError(`Finish or discard the demo screen, then open ${picture.name} again.`);
  }
  const { sessionId } = ahead ?? (await sessions.ensure(opened.app?.packageName));
  // Waiting drafts are ordered by this time, so no two share one.
  const now = Math.max(Date.now(), (ahead?.context.frozenAtEpochMillis ?? 0) + 1);
  const draft = draftOf(sessionId, { ...opened, capturedAtEpochMillis: now }, now);
  if (ahead) await drafts.enqueue(draft, blob);
  else drafts.begin(draft, blob);
}

/** Opens what was picked, dropped or pasted. One bad file stops no other. */
export async function openFiles(files: File[]): Promise<void> {
  const bundles = files.filter((file) => /\.zip$/i.test(file.name));
  const { pairs, problems } = pairFiles(files.filter((file) => !bundles.includes(file)));
  const tasks = [
    ...bundles.map((bundle) => () => importBundle(bundle)),
    ...pairs.map(
      ({ picture, dump }) =>
        () =>
          route.page === 'verify' && !drafts.unfinished
            ? verifying.withFiles(picture, dump)
            : openCapture(picture, dump),
    ),
  ];
  for (const task of tasks) await task().catch((error: unknown) => problems.push(messageOf(error)));

  const more =
    problems.length > 3 ? [`${problems.length - 3} more of the files were left out.`] : [];
  if (problems.length > 0) notices.problem([...problems.slice(0, 3), ...more].join('\n'));
}

/**
 * Opens a drop that has folders in it, as unzipped bundles.
 * @param files all of the drop, in which a folder also appears as a file
 */
export async function openFolders(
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
  if (hidden) return importFolder(hidden.name, hidden);
  if (files.some(({ name }) => name === HANDOFF_FILE)) {
    throw new InputError(
      `The hidden ${FIXTHIS_DIR} folder, which holds the session, was left out. Drop the folder that ${HANDOFF_FILE} is in.`,
    );
  }
  for (const folder of folders) await importFolder(folder.name, folder);
  await openFiles(files.filter((file) => !folders.some(({ name }) => name === file.name)));
}

/** Opens a saved screen for more pins. */
export async function reopenScreen(sessionId: string, screen: Screen): Promise<void> {
  const draft = { ...draftOf(sessionId, screen, Date.now()), reopened: true };
  drafts.begin(draft, await loadArtifact(sessionId, draft.screenshotUrl));
}
