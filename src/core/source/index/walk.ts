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
}

const NEVER = /^(\..+|node_modules|Pods|__tests__|__mocks__)$/;
const OUTPUT_OR_TESTS = /^(build|dist|out|ios|tests?|integration_test|test_driver|e2e)$/;
const TEST_SOURCE_SET = /(^|\/)src\/(test[A-Z]\w*|[a-z]\w*Test([A-Z]\w*)?)$/;
/** Inside these, `build` and `test` are names of packages. */
const JVM_SOURCE_ROOT = /(^|\/)src\/\w+\/(java|kotlin)$/;
/** A far longer line of a .gitignore cannot be made into a regular expression. */
const MAX_PATTERN = 1000;

interface Folder {
  prefix: string;
  rules: { prefix: string; matcher: Ignore }[];
  reactNative: boolean;
  inSourceRoot: boolean;
}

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

/** The nearest .gitignore that speaks of a path decides. */
function isIgnored({ rules }: Folder, path: string): boolean {
  for (const { prefix, matcher } of rules) {
    const { ignored, unignored } = matcher.test(path.slice(prefix.length));
    if (ignored || unignored) return ignored;
  }
  return false;
}

/** The files worth reading, in a fixed order. A folder that cannot be listed goes to `onProblem`. */
export async function findSources(
  tree: SourceTree,
  onProblem: (path: string, error: unknown) => void,
  signal?: AbortSignal,
  enough = Infinity,
): Promise<{ path: string; reader: Reader }[]> {
  const found: { path: string; reader: Reader }[] = [];
  const folders: Folder[] = [{ prefix: '', rules: [], reactNative: false, inSourceRoot: false }];
  let seen = 0;

  for (const folder of folders) {
    signal?.throwIfAborted();
    if (found.length >= enough) break;
    const { prefix } = folder;
    try {
      const entries = await tree.list(prefix.slice(0, -1));
      checkLimit((seen += entries.length), PROJECT_LIMITS.entries, 'The project');
      const text = async (name: string): Promise<string | undefined> =>
        entries.some((entry) => entry.name === name) ? readText(tree, prefix + name) : undefined;
      const patterns = await text('.gitignore');
      if (patterns) {
        const lines = patterns.split(/\r?\n/).filter(({ length }) => length <= MAX_PATTERN);
        const matcher = ignore({ ignorecase: false, allowRelativePaths: true }).add(lines);
        folder.rules = [{ prefix, matcher }, ...folder.rules];
      }
      folder.reactNative ||= /"(react-native|expo)"/.test((await text('package.json')) ?? '');

      for (const { name, isFolder } of entries) {
        const path = prefix + name;
        if (isFolder) {
          const isModule =
            name === 'build' &&
            (await tree.list(path)).some((inner) => inner.name.startsWith('build.gradle'));
          const skipped =
            NEVER.test(name) ||
            TEST_SOURCE_SET.test(path) ||
            (OUTPUT_OR_TESTS.test(name) && !folder.inSourceRoot && !isModule);
          const inSourceRoot =
            folder.inSourceRoot ||
            JVM_SOURCE_ROOT.test(path) ||
            (name === 'lib' && entries.some((entry) => entry.name === 'pubspec.yaml'));
          if (!skipped && !isIgnored(folder, `${path}/`))
            folders.push({ ...folder, prefix: `${path}/`, inSourceRoot });
        } else {
          const reader = readerFor(path, folder.reactNative);
          if (reader && !isIgnored(folder, path)) found.push({ path, reader });
        }
      }
      checkLimit(found.length, PROJECT_LIMITS.sources, 'The project');
    } catch (error) {
      if (!prefix || error instanceof LimitError) throw error;
      onProblem(prefix, error);
    }
  }
  return found.sort((a, b) => (a.path < b.path ? -1 : 1));
}
