/** Every element of a parsed dump, parents first. */
export function* walkDump(nodes) {
  const pending = nodes.toReversed();
  for (let node = pending.pop(); node; node = pending.pop()) {
    yield node;
    for (const child of node.children.toReversed()) pending.push(child);
  }
}
