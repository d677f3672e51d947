import type { Item } from '../schema/item';
import type { SourceCandidate } from '../schema/source';
import { withFindings, type SourceFindings } from '../session/reliability';
import { MAX_FILE_BYTES } from './index/read-project';
import { sourceText, type SourceTree } from './index/walk';
import { excerptOf, lineKey, type LinesOf } from './lines';

type Sourced = SourceFindings & Pick<Item, 'targetEvidence' | 'targetReliability'>;

const NOT_FOUND = 'file not found on host';

/** Reads each file of a project once, and nothing outside it. */
export function projectLines(tree: SourceTree): LinesOf {
  const read = new Map<string, ReturnType<LinesOf>>();
  async function load(path: string): ReturnType<LinesOf> {
    if (/^([\\/]|[A-Za-z]:)|(^|[\\/])\.\.([\\/]|$)/.test(path))
      return { reason: 'path escapes project root' };
    const file = await tree.open(path).catch(() => undefined);
    if (!file) return { reason: NOT_FOUND };
    if (file.size > MAX_FILE_BYTES) return { reason: 'file too large to verify' };
    return sourceText(await file.bytes()).split('\n');
  }
  return (path) => {
    const lines = read.get(path) ?? load(path);
    read.set(path, lines);
    return lines;
  };
}

/** @param allPaths the project's source files, asked for only when a file is not where it was */
async function checked(
  candidate: SourceCandidate,
  excerpt: string,
  linesOf: LinesOf,
  allPaths: () => Promise<string[]>,
): Promise<SourceCandidate> {
  let repoFile = candidate.repoFile ?? candidate.file;
  let lines = await linesOf(repoFile);
  if ('reason' in lines && lines.reason === NOT_FOUND) {
    // The reviewer may have linked a folder above or below this one.
    const [moved, another] = (await allPaths()).filter(
      (path) => path.endsWith(`/${repoFile}`) || repoFile.endsWith(`/${path}`),
    );
    if (another) lines = { reason: `${NOT_FOUND}; multiple suffix matches` };
    else if (moved) lines = await linesOf((repoFile = moved));
  }
  const stale = (staleReason: string): SourceCandidate => ({
    ...candidate,
    repoFile,
    stale: true,
    staleReason,
  });
  if ('reason' in lines) return stale(lines.reason);

  const written = lines[(candidate.line ?? 0) - 1];
  if (excerptOf(written) === excerpt)
    return { ...candidate, repoFile, stale: false, staleReason: undefined };
  const [now, twin] = lines.flatMap((line, index) =>
    excerptOf(line) === excerpt ? [index + 1] : [],
  );
  const caution = now && !twin ? `This line has moved to line ${now}.` : candidate.caution;
  return { ...stale(written === undefined ? 'line out of range' : 'excerpt mismatch'), caution };
}

/** The item with its stored candidates compared with today's files. One without an excerpt cannot be. */
export async function checkStale<T extends Sourced>(
  item: T,
  linesOf: LinesOf,
  allPaths: () => Promise<string[]>,
): Promise<T> {
  const { sourceExcerpts } = item;
  if (!sourceExcerpts) return item;
  const moved = new Map<string, string | undefined>();
  const sourceCandidates: SourceCandidate[] = [];
  for (const candidate of item.sourceCandidates) {
    const excerpt = sourceExcerpts[lineKey(candidate)];
    sourceCandidates.push(
      excerpt === undefined ? candidate : await checked(candidate, excerpt, linesOf, allPaths),
    );
    moved.set(candidate.file, sourceCandidates.at(-1)?.repoFile);
  }
  const editSurfaceCandidates = item.editSurfaceCandidates.map((surface) => {
    const file = moved.get(surface.file) ?? surface.file;
    return { ...surface, file, repoFile: file };
  });
  return withFindings(item, { sourceCandidates, editSurfaceCandidates, sourceExcerpts });
}
