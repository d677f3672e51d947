import ignore, { type Ignore } from 'ignore';
import { checkLimit, LimitError, MAX_SOURCE_BYTES, PROJECT_LIMITS } from '../../limits';
import { decodeText } from '../../text';
import { readerFor, type Reader } from '../languages/readers';

export interface SourceFile {
  size: number;
  /** Changes whenever the content does. */
  stamp: string;
  bytes(): Promise<Uint8Array>;
}

/** A project, read-only. Paths are relative to its root, which is the empty path. */
export interface SourceTree {
  /** Leaves out links. */
  list(folder: string): Promise<{ name: string; isFolder: boolean }[]>;
  /** Only for a path that listing gave. Any other could lead through a link. */
  open(path: string): Promise<SourceFile | undefined>;
  /** Likewise, where a file can be read without waiting. Nothing if it is gone, unreadable or too large. */
  bytesNow?(path: string, mostBytes: number): Uint8Array | undefined;
}

/** A file or folder that may hold source, and was left out. */
export interface SkippedPath {
  path: string;
  reason: 'ignored' | 'worktree';
}

export interface WalkOptions {
  /** For a folder that cannot be listed. */
  onProblem?(path: string, error: unknown): void;
  onSkipped?(skipped: SkippedPath): void;
  signal?: AbortSignal;
  /** Stops once it has found this many files. */
  enough?: number;
}

const NEVER = /^(\..+|node_modules|Pods|__tests__|__mocks__)$/;
const OUTPUT_OR_TESTS = /^(build|dist|out|ios|tests?|integration_test|test_driver|e2e)$/;
const TEST_SOURCE_SET = /(^|\/)src\/(test[A-Z]\w*|[a-z]\w*Test([A-Z]\w*)?)$/;
/** Inside these, `build` and `test` are names of packages. */
const JVM_SOURCE_ROOT = /(^|\/)src\/(\w+\/(java|kotlin)|com|org)$/;
const BUILD_FILE = /^(build\.gradle(\.kts)?|pubspec\.yaml)$/;
/** A far longer line of a .gitignore cannot be made into a regular expression. */
const MAX_PATTERN = 1000;

interface Folder {
  prefix: string;
  rules: { prefix: string; matcher: Ignore }[];
  reactNative: boolean;
  inSourceRoot: boolean;
  /** It holds what a module is built from, which counts whatever a .gitignore says. */
  inModuleSource: boolean;
  inRepository: boolean;
  /** The text of the nearest Gradle settings. */
  settings: string;
}

type Listing = Awaited<ReturnType<SourceTree['list']>>;

/** A file whose lines end in a lone CR gets line feeds, so that its lines can be counted. */
export function sourceText(bytes: Uint8Array): string {
  const text = decodeText(bytes);
  return text.includes('\n') ? text : text.replaceAll('\r', '\n');
}

async function readText(tree: SourceTree, path: string): Promise<string | undefined> {
  const file = await tree.open(path);
  return file && file.size <= MAX_SOURCE_BYTES ? sourceText(await file.bytes()) : undefined;
}

/** Whether a path is of a kind that the index reads, whatever the project ignores. */
export function isSourcePath(path: string): boolean {
  return !path.split('/').some((name) => NEVER.test(name)) && readerFor(path, true) !== undefined;
}

/** Whether a change at a path, of a file or a folder, can change what the index holds. */
export function mayChangeIndex(path: string): boolean {
  const names = path.split('/');
  const name = names.pop() ?? '';
  // A build writes thousands of files, under a folder that no package of that name is in.
  const inOutput =
    /^(?:(?!(?:src|lib)\/)[^/]+\/)*build\/(generated|intermediates|outputs|tmp|kotlin)\//.test(
      path,
    );
  return (
    !inOutput &&
    !names.some((each) => NEVER.test(each)) &&
    (name === '.gitignore' || !NEVER.test(name))
  );
}

/** The nearest .gitignore that speaks of a path decides. */
function isIgnored({ rules }: Folder, path: string): boolean {
  for (const { prefix, matcher } of rules) {
    const { ignored, unignored } = matcher.test(path.slice(prefix.length));
    if (ignored || unignored) return ignored;
  }
  return false;
}

/** Takes in what a folder's own files say about it. Returns false for a second checkout of the repository. */
async function enter(tree: SourceTree, folder: Folder, entries: Listing): Promise<boolean> {
  const { prefix } = folder;
  for (const { name, isFolder } of entries) {
    if (name === '.git') {
      const link = isFolder ? '' : await readText(tree, prefix + name);
      if (folder.inRepository && link?.includes('/worktrees/')) return false;
      folder.inRepository ||= isFolder;
    } else if (name === '.gitignore') {
      const patterns = (await readText(tree, prefix + name)) ?? '';
      const lines = patterns.split(/\r?\n/).filter(({ length }) => length <= MAX_PATTERN);
      const matcher = ignore({ ignorecase: false, allowRelativePaths: true }).add(lines);
      folder.rules = [{ prefix, matcher }, ...folder.rules];
    } else if (name === 'package.json') {
      folder.reactNative ||= /"(react-native|expo)"/.test(
        (await readText(tree, prefix + name)) ?? '',
      );
    } else if (name === 'settings.gradle' || name === 'settings.gradle.kts') {
      folder.settings = (await readText(tree, prefix + name)) ?? '';
    }
  }
  return true;
}

/** The folder to walk next, or why it is left out. */
async function childOf(
  tree: SourceTree,
  folder: Folder,
  name: string,
  siblings: Listing,
): Promise<Folder | 'ignored' | 'no source'> {
  const path = folder.prefix + name;
  if (NEVER.test(name) || TEST_SOURCE_SET.test(path)) return 'no source';
  const beside = (file: RegExp): boolean => siblings.some((entry) => file.test(entry.name));
  const isIncluded = (): boolean =>
    [`:${name}"`, `:${name}'`, `:${name}:`].some((form) => folder.settings.includes(form));
  const holdsModule = async (): Promise<boolean> =>
    (await tree.list(path)).some((inner) => BUILD_FILE.test(inner.name)) ||
    folder.settings.includes(`:${name}:`);
  if (OUTPUT_OR_TESTS.test(name) && !folder.inSourceRoot && !(await holdsModule()))
    return 'no source';

  const isDartSource = name === 'lib' && beside(/^pubspec\.yaml$/);
  const inSourceRoot = folder.inSourceRoot || isDartSource || JVM_SOURCE_ROOT.test(path);
  // Assets are often the output of another build.
  const inModuleSource =
    (folder.inModuleSource && (inSourceRoot || name !== 'assets')) ||
    isDartSource ||
    (name === 'src' && beside(BUILD_FILE)) ||
    (folder.reactNative && (name === 'src' || name === 'app') && beside(/^package\.json$/));
  if (inModuleSource || !isIgnored(folder, `${path}/`))
    return { ...folder, prefix: `${path}/`, inSourceRoot, inModuleSource };
  if (!isIncluded() || !(await holdsModule())) return 'ignored';
  return { ...folder, prefix: `${path}/`, rules: [] };
}

/** The files worth reading, in a fixed order. */
export async function findSources(
  tree: SourceTree,
  { onProblem, onSkipped, signal, enough = Infinity }: WalkOptions = {},
): Promise<{ path: string; reader: Reader }[]> {
  const found: { path: string; reader: Reader }[] = [];
  const folders: Folder[] = [
    {
      prefix: '',
      rules: [],
      reactNative: false,
      inSourceRoot: false,
      inModuleSource: false,
      inRepository: false,
      settings: '',
    },
  ];
  let seen = 0;

  for (const folder of folders) {
    signal?.throwIfAborted();
    if (found.length >= enough) break;
    const { prefix } = folder;
    try {
      const entries = await tree.list(prefix.slice(0, -1));
      checkLimit((seen += entries.length), PROJECT_LIMITS.entries, 'The project');
      if (!(await enter(tree, folder, entries))) {
        onSkipped?.({ path: prefix, reason: 'worktree' });
        continue;
      }
      for (const { name, isFolder } of entries) {
        const path = prefix + name;
        if (isFolder) {
          const child = await childOf(tree, folder, name, entries);
          if (child === 'ignored') onSkipped?.({ path: `${path}/`, reason: child });
          else if (child !== 'no source') folders.push(child);
          continue;
        }
        const reader = readerFor(path, folder.reactNative);
        if (!reader) continue;
        if (folder.inModuleSource || !isIgnored(folder, path)) found.push({ path, reader });
        else onSkipped?.({ path, reason: 'ignored' });
      }
      checkLimit(found.length, PROJECT_LIMITS.sources, 'The project');
    } catch (error) {
      if (!prefix || error instanceof LimitError) throw error;
      onProblem?.(prefix, error);
    }
  }
  return found.sort((a, b) => (a.path < b.path ? -1 : 1));
}
