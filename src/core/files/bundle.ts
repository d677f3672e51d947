import { zipSync, type Zippable } from 'fflate';
import { InputError, messageOf } from '../errors';
import { HANDOFF_FILE, handoffPage, pinnedPicture } from '../handoff/page';
import { BUNDLE_LIMITS, checkLimit, LimitError } from '../limits';
import { distinct } from '../lists';
import { checkPicture } from '../picture/header';
import type { Session } from '../schema/session';
import { withAgentRecords } from '../session/agent-records';
import { EVIDENCE_ROOT, fileStem, FIXTHIS_DIR, SESSIONS_DIR } from '../session/layout';
import type { SourceTree } from '../source/index/walk';
import { textBytes } from '../text';
import { folderEntries } from './bundle-folder';
import { MemoryTree } from './file-tree';
import { readContents, readFolders, type SessionContents } from './read-folder';
import { writeFolder } from './write-folder';
import { zipEntries, type Entry } from './zip';

export interface Unpacked {
  /** Newest first, and at least one. */
  sessions: SessionContents[];
  problems: string[];
}

export function bundleName(session: Session): string {
  return `${fileStem(session)}.fixthis.zip`;
}

/**
 * @param pinned each screen's picture with the pins of `handoff.md` drawn, by screen id
 * @param onOverLimit told if an import would refuse the bundle
 */
export async function packBundle(
  contents: SessionContents,
  pinned: Map<string, Uint8Array>,
  owner: string,
  onOverLimit?: (refusal: LimitError) => void,
): Promise<Uint8Array<ArrayBuffer>> {
  const session = withAgentRecords(contents.session, contents.records);
  const tree = new MemoryTree();
  const page = handoffPage(session, bundleName(session), new Set(pinned.keys()), (key) =>
    contents.artifacts.has(key),
  );
  await tree.write(HANDOFF_FILE, textBytes(page));
  for (const [screenId, bytes] of pinned) await tree.write(pinnedPicture(screenId), bytes);
  await writeFolder(tree, contents, { owner });

  const entries: Zippable = {};
  for (const [path, bytes] of tree.files) {
    entries[path] = [bytes, { level: path.endsWith('.png') ? 0 : 6 }];
  }
  const zip = zipSync(entries) as Uint8Array<ArrayBuffer>;
  try {
    checkLimit(zip.length, BUNDLE_LIMITS.packed);
    checkLimit(tree.files.size, BUNDLE_LIMITS.entries);
    const files = [...tree.files].filter(([path]) => IN_LAYOUT.test(path));
    checkSizes(files.map(([path, { length }]) => [path, length]));
  } catch (error) {
    if (!(error instanceof LimitError)) throw error;
    onOverLimit?.(error);
  }
  return zip;
}

function checkSizes(files: [path: string, size: number][]): void {
  let unpacked = 0;
  for (const [path, size] of files) {
    checkLimit(size, BUNDLE_LIMITS.file, `Its ${path.split('/').at(-1)}`);
    checkLimit((unpacked += size), BUNDLE_LIMITS.unpacked);
  }
}

const HIDDEN_LEFT_OUT = `It has ${HANDOFF_FILE} but not the hidden ${FIXTHIS_DIR} folder beside it, which holds the session. Use the original .fixthis.zip, or the whole folder that it unzips to.`;
const NO_SESSION = 'It holds no feedback session. Use the .fixthis.zip that "Export bundle" makes.';

/** A file in a session's folder, under whatever folders it was wrapped in when zipped again. */
const IN_LAYOUT = new RegExp(
  String.raw`(?<=^|/)(?=[.])(?:${SESSIONS_DIR}|${EVIDENCE_ROOT})/([\w.-]{1,128})(?:/[\w.-]{1,300}){1,5}$`,
);

/** Finder adds `__MACOSX` and `._` files, and no real entry has `../` in its name. */
function isStray(name: string): boolean {
  return /(^|\/)(__MACOSX\/|\._|\.\.\/)/.test(name);
}

async function withoutLayout(entries: Entry[], nested: boolean): Promise<Unpacked> {
  if (entries.some(({ name }) => `/${name}`.endsWith(`/${HANDOFF_FILE}`)))
    throw new InputError(HIDDEN_LEFT_OUT);
  // Mail and chat programs zip an attachment that is a zip already.
  const [inner, another] = entries.filter(({ name }) => /\.zip$/i.test(name));
  if (!inner || nested) throw new InputError(NO_SESSION);
  if (another) throw new InputError('It holds several zip files. Open one of them.');
  checkLimit(inner.size, BUNDLE_LIMITS.packed);
  return unpack(zipEntries(await inner.bytes()), true);
}

/** Files are taken by the layout alone, so an entry's name never decides where anything goes. */
async function unpack(all: Entry[], nested = false): Promise<Unpacked> {
  const entries = all.filter(({ name }) => !isStray(name));
  const files = entries.flatMap((entry) => {
    const found = IN_LAYOUT.exec(entry.name);
    // A session of this name would take the place of the project's list of sessions.
    if (!found || found[1]?.toLowerCase() === 'index.json') return [];
    return { entry, wrapper: entry.name.slice(0, found.index), path: found[0], id: found[1] };
  });
  if (files.length === 0) return withoutLayout(entries, nested);
  if (distinct(files.map(({ wrapper }) => wrapper)).length > 1)
    throw new InputError('It holds several bundles. Open one of them.');
  checkLimit(distinct(files.map(({ id }) => id)).length, BUNDLE_LIMITS.sessions);
  checkSizes(files.map(({ entry, path }) => [path, entry.size]));

  const tree = new MemoryTree();
  const problems: string[] = [];
  for (const { entry, path } of files) {
    const bytes = await entry.bytes();
    try {
      if (path.endsWith('.png')) checkPicture(bytes, path.split('/').at(-1) ?? path);
      tree.files.set(path, bytes);
    } catch (error) {
      problems.push(`A picture was left out. ${messageOf(error)}`);
    }
  }
  return readSessions(tree, problems);
}

async function readSessions(tree: MemoryTree, leftOut: string[]): Promise<Unpacked> {
  const { folders, skipped } = await readFolders(tree);
  if (folders.length === 0) throw new InputError(skipped[0]?.message ?? NO_SESSION);
  const problems = [...leftOut, ...skipped.map(({ message }) => message)];
  const sessions: SessionContents[] = [];
  for (const folder of folders) sessions.push(await readContents(tree, { ...folder, problems }));
  return { sessions, problems };
}

export async function unpackBundle(bytes: Uint8Array): Promise<Unpacked> {
  return unpack(zipEntries(bytes));
}

/** Reads a bundle that was unzipped. */
export async function unpackFolder(folder: SourceTree): Promise<Unpacked> {
  return unpack(await folderEntries(folder));
}
