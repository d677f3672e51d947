import { Graph } from './graph';
import type { OutlinedFile } from './read-project';
import { Texts } from './texts';

/** A project's outlines, linked for ranking. */
export interface ProjectIndex {
  files: OutlinedFile[];
  graph: Graph;
  texts: Texts;
}

export function linkProject(files: OutlinedFile[]): ProjectIndex {
  const graph = new Graph(files);
  return { files, graph, texts: new Texts(graph) };
}
