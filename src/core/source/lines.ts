/** A file's lines, or why they cannot be had, as one of the schema's stale reasons. */
export interface LinesOf {
  (path: string): Promise<string[] | { reason: string }>;
  /** The text of a file that the index has read, if it can be had without waiting. */
  textNow?(path: string): string | undefined;
}

/** The first match reason of the candidate that the reviewer chose. */
export const MARKED_RIGHT = 'marked right by the reviewer';

export function lineKey({
  file,
  repoFile,
  line,
}: {
  file: string;
  repoFile?: string;
  line?: number;
}): string {
  return `${repoFile ?? file}:${line}`;
}

/** Minified lines are cut, so that an item stays small. */
export function excerptOf(line: string | undefined): string | undefined {
  return line?.trim().slice(0, 400);
}

/** A line of an indexed file as it is today. FixThis's index has single lines, and no files. */
export async function excerptAt(
  { path, excerpts }: { path: string; excerpts?: Record<number, string> },
  line: number,
  linesOf: LinesOf,
): Promise<string | undefined> {
  const lines = excerpts ? [] : await linesOf(path);
  return excerptOf(excerpts?.[line] ?? (Array.isArray(lines) ? lines[line - 1] : undefined));
}
