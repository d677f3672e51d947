import { ANDROID_STRINGS } from './android-strings';
import { Graph } from './graph';
import type { OutlinedFile } from './read-project';
import { TermTable } from './terms';
import { Texts } from './texts';
import type { SkippedPath } from './walk';

/** A project's outlines, linked for ranking. */
export interface ProjectIndex {
  files: OutlinedFile[];
  graph: Graph;
  texts: Texts;
  skipped: SkippedPath[];
}

/** FixThis's index stands in only for the files that the project itself lacks. */
export function linkProject(read: OutlinedFile[], skipped: SkippedPath[] = []): ProjectIndex {
  const paths = new Set(read.map(({ path }) => path));
  // The index may have been made from a folder above the one that was linked.
  const isHere = (path: string): boolean =>
    path.split('/').some((_, depth, all) => paths.has(all.slice(depth).join('/')));
  const described = read
    .flatMap(({ outline, stamp }) => outline.described?.map((file) => ({ ...file, stamp })) ?? [])
    .filter(({ path }) => !isHere(path));
  const files = [...read, ...described];
  const terms = new TermTable<OutlinedFile>([...files, ANDROID_STRINGS]);
  const graph = new Graph(terms);
  return { files, graph, texts: new Texts(terms, graph), skipped };
}
