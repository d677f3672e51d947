import { positionalArguments, type Expression } from '../../syntax/expression';
import type { Follow } from './conditions';
import { isList } from './library-calls';
import { fileOf } from './parsed-files';
import type { Project } from './project';
import { partOf, stepTo, type Value } from './value';

const MAX_ROWS = 4;

function entriesOf(value: Value, follow: Follow): Value[] {
  const { name, receiver } = value.node;
  if (!receiver || !/^(values|entries)$/.test(name)) return [];
  return follow(partOf(value, receiver)).flatMap((owner) =>
    owner.node.children
      .filter(({ modifiers }) => modifiers?.includes('entry'))
      .flatMap(({ children }) => children.map((node) => partOf(owner, node))),
  );
}

/** Lists of labels and of icons often run side by side. This is the label's position in its own. */
function parallelPosition(list: Expression, length: number, project: Project): number {
  const file = fileOf(list);
  if (!project.screen.anchors.some(({ path }) => path === file.path)) return -1;
  const positions = file.nodes
    .filter((other) => isList(other) && other.children.length === length)
    .map(({ children }) => children.map((child) => project.anchorIn(child)))
    .map((weights) => ({ at: weights.indexOf(Math.max(...weights)), weight: Math.max(...weights) }))
    .sort((a, b) => b.weight - a.weight);
  return positions[0] && positions[0].weight >= 0.8 ? positions[0].at : -1;
}

/** The members of a list or enum: the one that is on screen, or else the first few. */
export function rowsOf(collection: Value, follow: Follow, project: Project): Value[] {
  return follow(collection).flatMap((list) => {
    // A grid is a loop over `chunked` rows, and a loop over each of those.
    if (
      list.node.kind === 'call' &&
      !isList(list.node) &&
      list.trail.some(({ kind }) => kind === 'datum')
    )
      return [list];
    const rows = isList(list.node)
      ? positionalArguments(list.node).map((node) => partOf(list, node))
      : entriesOf(list, follow);
    const weights = rows.map((row) =>
      Math.max(
        project.anchorIn(row.node),
        ...follow(row).map(({ node }) => project.anchorIn(node)),
      ),
    );
    const best = Math.max(0, ...weights);
    const shown =
      rows[best >= 0.8 ? weights.indexOf(best) : parallelPosition(list.node, rows.length, project)];
    const step = (row: Value, kind: 'datum' | 'caller'): Value =>
      stepTo(collection, { node: row.node, kind }, row.frame);
    return shown
      ? [step(shown, 'datum')]
      : rows.slice(0, MAX_ROWS).map((row) => step(row, 'caller'));
  });
}
