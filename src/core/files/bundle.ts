import { unzipSync, zipSync, type Zippable } from 'fflate';
import { InputError, messageOf } from '../errors';
import { HANDOFF_FILE, handoffPage, pinnedPicture } from '../handoff/page';
import type { Session } from '../schema/session';
import { withAgentRecords } from '../session/agent-records';
import { MemoryTree, textBytes } from './file-tree';
import { EVIDENCE_ROOT, fileStem, SESSIONS_DIR } from './layout';
import { readContents, readFolders, type SessionContents } from './read-folder';
import { writeFolder } from './write-folder';

const MAX_ENTRIES = 60_000;
const MAX_UNPACKED_BYTES = 1024 ** 3;

export function bundleName(session: Session): string {
  return `${fileStem(session)}.fixthis.zip`;
}

/** @param pinned each screen's picture with the pins of `handoff.md` drawn, by screen id */
export async function packBundle(
  contents: SessionContents,
  pinned: Map<string, Uint8Array>,
  owner: string,
): Promise<Uint8Array<ArrayBuffer>> {
  const session = withAgentRecords(contents.session, contents.records);
  const tree = new MemoryTree();
  const page = handoffPage(session, bundleName(session), new Set(pinned.keys()));
  await tree.write(HANDOFF_FILE, textBytes(page));
  for (const [screenId, bytes] of pinned) await tree.write(pinnedPicture(screenId), bytes);
  await writeFolder(tree, contents, { owner });

  const entries: Zippable = {};
  for (const [path, bytes] of tree.files) {
    entries[path] = [bytes, { level: path.endsWith('.png') ? 0 : 6 }];
  }
  return zipSync(entries) as Uint8Array<ArrayBuffer>;
}

/** Zipping a folder again wraps it in another, and Windows may write backslashes. */
function layoutPath(entry: string): string | undefined {
  const path = `/${entry.replaceAll('\\', '/')}`;
  const start = Math.max(...[SESSIONS_DIR, EVIDENCE_ROOT].map((dir) => path.indexOf(`/${dir}/`)));
  if (start < 0 || path.includes('/__MACOSX/') || path.endsWith('/')) return undefined;
  return path.slice(start + 1);
}

function unzip(bytes: Uint8Array): MemoryTree {
  let entries = 0;
  let unpacked = 0;
  try {
    const files = unzipSync(bytes, {
      filter({ name, originalSize }) {
        if (++entries > MAX_ENTRIES || (unpacked += originalSize) > MAX_UNPACKED_BYTES) {
          throw new InputError(
            `It holds over ${MAX_ENTRIES} files or 1 GB. Split the review into smaller sessions.`,
          );
        }
        return layoutPath(name) !== undefined;
      },
    });
    return new MemoryTree(
      new Map(Object.entries(files).map(([name, file]) => [layoutPath(name) ?? name, file])),
    );
  } catch (error) {
    if (error instanceof InputError) throw error;
    throw new InputError(
      `It is not a whole zip file (${messageOf(error)}). Export or download it again.`,
    );
  }
}

export interface Unpacked {
  /** Newest first, and at least one. */
  sessions: SessionContents[];
  problems: string[];
}

/** Files are taken by the layout alone, so an entry's name never decides where anything goes. */
export async function unpackBundle(bytes: Uint8Array): Promise<Unpacked> {
  const tree = unzip(bytes);
  const { folders, skipped } = await readFolders(tree);
  const problems = skipped.map(({ message }) => message);
  if (folders.length === 0) {
    throw new InputError(
      problems[0] ??
        'It holds no feedback session. Use the .fixthis.zip that "Export bundle" makes.',
    );
  }

  const sessions: SessionContents[] = [];
  for (const folder of folders) {
    const missing: string[] = [];
    sessions.push(await readContents(tree, { ...folder, problems: missing }));
    problems.push(...missing);
  }
  return { sessions, problems };
}
