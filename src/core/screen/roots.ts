import { distinct } from '../lists';
import type { Root, SemanticsNode } from '../schema/node';
import type { Dump, DumpNode } from './dump';
import { areaOf } from './geometry';
import { isControl, isRoleMarker } from './node';
import { secretOf, semanticsOf } from './view-semantics';
import { BACKDROP_SHARE, packageOf, visibleWindows } from './visible';

interface Branch {
  node: SemanticsNode;
  children: Branch[];
}

/** The app's windows as roots: unmerged as dumped, and merged as Compose would merge them. */
export function rootsOf(dump: Dump): Root[] {
  const app = packageOf(dump);
  return visibleWindows(dump).map((window, rootIndex) => {
    const unmergedNodes: SemanticsNode[] = [];
    const mergedNodes: SemanticsNode[] = [];
    const { left, top, right, bottom } = window.bounds;
    // A dialog is centred, so its margins on both sides give the screen's size.
    const backdropArea = (left + right) * (top + bottom) * BACKDROP_SHARE;

    function read(source: DumpNode, parentPath: string[], outerSecret?: string): Branch {
      const id = unmergedNodes.length + 1;
      const secret = secretOf(source) ?? outerSecret;
      const node: SemanticsNode = {
        uid: `compose:${rootIndex}:unmerged:${id}`,
        composeNodeId: id,
        rootIndex,
        treeKind: 'UNMERGED',
        ...semanticsOf(source, secret),
        path: parentPath.length ? [...parentPath, `node:${id}`] : ['root'],
      };
      const packageName = source.attributes.package;
      if (packageName && packageName !== app) node.rawProperties.packageName = packageName;
      unmergedNodes.push(node);
      return { node, children: source.children.map((child) => read(child, node.path, secret)) };
    }

    function merge(branch: Branch, parentPath: string[]): void {
      const id = branch.node.composeNodeId;
      const node: SemanticsNode = {
        ...branch.node,
        uid: `compose:${rootIndex}:merged:${id}`,
        treeKind: 'MERGED',
        path: parentPath.length ? [...parentPath, `node:${id}`] : ['root'],
      };
      mergedNodes.push(node);
      const absorbs =
        merges(branch) &&
        !node.actions.includes('ScrollBy') &&
        (node.role === 'TextField' || areaOf(node.boundsInWindow) <= backdropArea);
      const kept = absorbs ? absorb(node, branch.children) : branch.children;
      for (const child of kept) merge(child, node.path);
    }

    merge(read(window, []), []);
    return { rootIndex, boundsInWindow: window.bounds, mergedNodes, unmergedNodes };
  });
}

/** A selected tab or a disabled button is not clickable, yet it is still one element. */
function merges({ node, children }: Branch): boolean {
  const last = children.at(-1);
  return (
    isControl(node) ||
    node.selected === true ||
    (!node.enabled && last !== undefined && isRoleMarker(last.node))
  );
}

/** Moves the descendants' labels and role into `parent`. Returns those that stay elements. */
function absorb(parent: SemanticsNode, children: Branch[]): Branch[] {
  return children.flatMap((child) => {
    const { node } = child;
    // Views pass `selected` down to their children, so it does not set a child apart here.
    if (isControl(node) || node.actions.includes('ScrollBy')) return [child];
    if (!node.enabled && parent.enabled && merges(child)) return [child];

    parent.text = distinct([...parent.text, ...node.text]);
    parent.contentDescription = distinct([
      ...parent.contentDescription,
      ...node.contentDescription,
    ]);
    if (child.children.length === 0 && isRoleMarker(node)) parent.role ??= node.role;
    const [label] = parent.text;
    if (parent.role === 'TextField' && label) {
      parent.rawProperties = { hint: label, ...parent.rawProperties };
    }
    return absorb(parent, child.children);
  });
}
