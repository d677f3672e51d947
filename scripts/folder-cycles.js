/**
 * The two parts of one folder that an import joins. A part is a subfolder with all that is in it,
 * or the folder's own files.
 * @param {[string, string]} paths
 * @returns {string[]}
 */
function partsOf(paths) {
  const [from, to] = paths.map((path) => path.split('/').slice(0, -1));
  let shared = 0;
  while (shared < from.length && from[shared] === to[shared]) shared++;
  return [from, to].map((folders) =>
    folders.length > shared ? folders.slice(0, shared + 1).join('/') : `${folders.join('/')}/*`,
  );
}

/**
 * @param {[from: string, to: string][]} imports
 * @returns {[string, string][][]} for each cycle, one import of each of its steps
 */
export function folderCycles(imports) {
  const graph = new Map();
  for (const paths of imports) {
    const [from, to] = partsOf(paths);
    if (from !== to) graph.set(from, (graph.get(from) ?? new Map()).set(to, paths));
  }
  const cycles = [];
  const finished = new Set();
  function visit(part, trail) {
    const start = trail.findIndex((step) => step.part === part);
    if (start >= 0) cycles.push(trail.slice(start).map((step) => step.paths));
    if (start >= 0 || finished.has(part)) return;
    for (const [next, paths] of graph.get(part) ?? []) visit(next, [...trail, { part, paths }]);
    finished.add(part);
  }
  for (const part of graph.keys()) visit(part, []);
  return cycles;
}
