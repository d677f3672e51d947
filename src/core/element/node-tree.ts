import type { SemanticsNode } from '../schema/node';

export interface Branch {
  node: SemanticsNode;
  parent?: Branch;
  children: Branch[];
}

/** One root's flat list of nodes as a tree, in the same order. A path may name absent nodes. */
export function branchesOf(nodes: SemanticsNode[]): Branch[] {
  const byStep = new Map<string | undefined, Branch>();
  return nodes.map((node) => {
    const step = node.path.findLast((each, at) => at < node.path.length - 1 && byStep.has(each));
    const parent = step === undefined ? undefined : byStep.get(step);
    const branch: Branch = { node, parent, children: [] };
    parent?.children.push(branch);
    byStep.set(node.path.at(-1), branch);
    return branch;
  });
}
