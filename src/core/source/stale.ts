import { MAX_SOURCE_BYTES } from '../limits';
import type { Item } from '../schema/item';
import type { Screen } from '../schema/screen';
import type { EditSurface, SourceCandidate } from '../schema/source';
import { withFindings, type SourceFindings } from '../target/reliability';
import { isSourcePath, sourceText, type SourceTree } from './index/walk';
import { excerptOf, lineKey, type LinesOf } from './lines';

type Sourced = SourceFindings & Pick<Item, 'targetEvidence' | 'targetReliability'>;

const NOT_FOUND = 'file not found on host';

/** Reads each source file of a project once. A path may be a bundle's, so it opens nothing else. */
export function projectLines(tree: SourceTree): LinesOf {
  const read = new Map<string, ReturnType<LinesOf>>();
  const listings = new Map<string, Promise<Set<string>>>();
  function namesIn(folder: string): Promise<Set<string>> {
    const names =
      listings.get(folder) ??
      tree.list(folder).then(
        (entries) => new Set(entries.map(({ name }) => name)),
        () => new Set<string>(),
      );
    listings.set(folder, names);
    return names;
  }
  /** No listing holds a link, so a path that is listed at every step stays inside the project. */
  async function isListed(path: string): Promise<boolean> {
    const names = path.split('/');
    for (const [depth, name] of names.entries())
      if (!(await namesIn(names.slice(0, depth).join('/'))).has(name)) return false;
    return true;
  }
  async function load(path: string): ReturnType<LinesOf> {
    if (/^([\\/]|[A-Za-z]:)|(^|[\\/])\.\.([\\/]|$)/.test(path))
      return { reason: 'path escapes project root' };
    if (!(await isListed(path))) return { reason: NOT_FOUND };
    if (!isSourcePath(path)) return { reason: 'not a source file' };
    const file = await tree.open(path).catch(() => undefined);
    if (!file) return { reason: NOT_FOUND };
    if (file.size > MAX_SOURCE_BYTES) return { reason: 'file too large to verify' };
    return sourceText(await file.bytes()).split('\n');
  }
  return (path) => {
    const lines = read.get(path) ?? load(path);
    read.set(path, lines);
    return lines;
  };
}

interface Verdict {
  repoFile: string;
  staleReason?: string;
  /** Where the line is now, if it only moved. */
  movedTo?: number;
}

/** @param allPaths the project's source files, asked for only when a file is not where it was */
async function judge(
  { file, repoFile = file, line = 0 }: SourceCandidate | EditSurface,
  excerpt: string,
  linesOf: LinesOf,
  allPaths: () => Promise<string[]>,
): Promise<Verdict> {
  let lines = await linesOf(repoFile);
  if ('reason' in lines && lines.reason === NOT_FOUND) {
    // The reviewer may have linked a folder above or below this one.
    const [moved, another] = (await allPaths()).filter(
      (path) => path.endsWith(`/${repoFile}`) || repoFile.endsWith(`/${path}`),
    );
    if (another) lines = { reason: `${NOT_FOUND}; multiple suffix matches` };
    else if (moved) lines = await linesOf((repoFile = moved));
  }
  if ('reason' in lines) return { repoFile, staleReason: lines.reason };

  const written = lines[line - 1];
  if (excerptOf(written) === excerpt) return { repoFile };
  const [now, twin] = lines.flatMap((text, index) =>
    excerptOf(text) === excerpt ? [index + 1] : [],
  );
  return {
    repoFile,
    staleReason: written === undefined ? 'line out of range' : 'excerpt mismatch',
    movedTo: twin ? undefined : now,
  };
}

/** The item with its stored lines compared with today's files. One without an excerpt cannot be. */
export async function checkStale<T extends Sourced>(
  item: T,
  linesOf: LinesOf,
  allPaths: () => Promise<string[]>,
  screen: Screen | undefined,
): Promise<T> {
  const { sourceExcerpts } = item;
  if (!sourceExcerpts) return item;
  const each = <Line extends SourceCandidate | EditSurface>(
    lines: Line[],
    apply: (line: Line, verdict: Verdict) => Line,
  ): Promise<Line[]> =>
    Promise.all(
      lines.map(async (line) => {
        const excerpt = sourceExcerpts[lineKey(line)];
        return excerpt === undefined
          ? line
          : apply(line, await judge(line, excerpt, linesOf, allPaths));
      }),
    );

  const sourceCandidates = await each(
    item.sourceCandidates,
    (candidate, { repoFile, staleReason, movedTo }) => ({
      ...candidate,
      repoFile,
      stale: staleReason !== undefined,
      staleReason,
      caution: movedTo ? `This line has moved to line ${movedTo}.` : candidate.caution,
    }),
  );
  // A surface has no field for staleness, so it follows its line or says that it could not.
  const editSurfaceCandidates = await each(
    item.editSurfaceCandidates,
    (surface, { repoFile, staleReason, movedTo }) => ({
      ...surface,
      file: repoFile,
      repoFile,
      line: movedTo ?? surface.line,
      ...(staleReason &&
        !movedTo && {
          confidence: 'LOW',
          note: `this line is stale (${staleReason}); find it again before you edit`,
        }),
    }),
  );
  return withFindings(item, { sourceCandidates, editSurfaceCandidates, sourceExcerpts }, screen);
}
