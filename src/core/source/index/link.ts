import { Graph } from './graph';
import type { OutlinedFile } from './read-project';
import { Texts } from './texts';

/** A project's outlines, linked for ranking. */
export interface ProjectIndex {
  files: OutlinedFile[];
  graph: Graph;
  texts: Texts;
}

/** FixThis's index stands in only for the files that the project itself lacks. */
export function linkProject(read: OutlinedFile[]): ProjectIndex {
  const paths = new Set(read.map(({ path }) => path));
  const described = read
    .flatMap(({ outline, stamp }) => outline.described?.map((file) => ({ ...file, stamp })) ?? [])
    .filter(({ path }) => !paths.has(path));
  const files = [...read, ...described];
  const graph = new Graph(files);
  return { files, graph, texts: new Texts(graph) };
}
