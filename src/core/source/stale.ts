import { MAX_SOURCE_BYTES } from '../limits';
import type { Item } from '../schema/item';
import type { Screen } from '../schema/screen';
import type { EditSurface, ElementSource, SourceCandidate } from '../schema/source';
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
  const linesOf: LinesOf = (path) => {
    const lines = read.get(path) ?? load(path);
    read.set(path, lines);
    return lines;
  };
  linesOf.textNow = (path) => {
    const bytes = tree.bytesNow?.(path, MAX_SOURCE_BYTES);
    return bytes && sourceText(bytes);
  };
  return linesOf;
}

interface Verdict {
  /** Where the line is now, or where it was if it is stale. */
  repoFile: string;
  line?: number;
  staleReason?: string;
}

/** @param allPaths the project's source files, asked for only when a file is not where it was */
async function judge(
  { file, repoFile = file, line }: ElementSource,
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
  if ('reason' in lines) return { repoFile, line, staleReason: lines.reason };

  const written = lines[(line ?? 0) - 1];
  if (excerptOf(written) === excerpt) return { repoFile, line };
  const [now, twin] = lines.flatMap((text, index) =>
    excerptOf(text) === excerpt ? [index + 1] : [],
  );
  if (now && !twin) return { repoFile, line: now };
  const staleReason = written === undefined ? 'line out of range' : 'excerpt mismatch';
  return { repoFile, line, staleReason };
}

/** The item with each stored line followed to where it is today, or else marked as stale. */
export async function checkStale<T extends Sourced>(
  item: T,
  linesOf: LinesOf,
  allPaths: () => Promise<string[]>,
  screen: Screen | undefined,
): Promise<T> {
  const stored = item.sourceExcerpts;
  if (!stored) return item;
  const sourceExcerpts: Record<string, string> = {};
  const each = <Line extends SourceCandidate | EditSurface>(
    lines: Line[],
    apply: (line: Line, verdict: Verdict) => Line,
  ): Promise<Line[]> =>
    Promise.all(
      lines.map(async (line) => {
        const excerpt = stored[lineKey(line)];
        if (excerpt === undefined) return line;
        const judged = apply(line, await judge(line, excerpt, linesOf, allPaths));
        sourceExcerpts[lineKey(judged)] = excerpt;
        return judged;
      }),
    );

  const sourceCandidates = await each(item.sourceCandidates, (candidate, verdict) => ({
    ...candidate,
    staleReason: undefined,
    ...verdict,
    stale: verdict.staleReason !== undefined,
  }));
  // A surface has no field for staleness, so its note says it.
  const editSurfaceCandidates = await each(
    item.editSurfaceCandidates,
    (surface, { staleReason, ...place }) => ({
      ...surface,
      ...place,
      file: place.repoFile,
      ...(staleReason && {
        confidence: 'LOW',
        note: `this line is stale (${staleReason}); find it again before you edit`,
      }),
    }),
  );
  return withFindings(item, { sourceCandidates, editSurfaceCandidates, sourceExcerpts }, screen);
}

/** A further element's stored line, followed to where it is today, or else marked as stale. */
export async function checkElementSource(
  source: ElementSource,
  linesOf: LinesOf,
  allPaths: () => Promise<string[]>,
): Promise<ElementSource> {
  if (source.excerpt === undefined) return source;
  const verdict = await judge(source, source.excerpt, linesOf, allPaths);
  return { ...source, staleReason: undefined, ...verdict };
}

/**
 * Whether a new look-up has found what became of a stale first line. After an edit, the old screen
 * may fit some other line best, which must not pass for it.
 */
export function succeeds(fresh: SourceFindings, stale: SourceFindings): boolean {
  const [was] = stale.sourceCandidates;
  const [now] = fresh.sourceCandidates;
  // A guess, such as one from the wrong project, is not worth keeping.
  if (!was || was.confidence === 'LOW') return now !== undefined;
  if (!now) return false;
  // A line that came second before only wins because the first is missing.
  if (
    stale.sourceCandidates.slice(1).some((rival) => !rival.stale && lineKey(rival) === lineKey(now))
  )
    return false;
  if (fresh.sourceExcerpts?.[lineKey(now)] === stale.sourceExcerpts?.[lineKey(was)]) return true;
  return now.confidence === 'HIGH' && (now.repoFile ?? now.file) === (was.repoFile ?? was.file);
}
