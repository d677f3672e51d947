import type { Expression } from '../../syntax/expression';
import type { ParsedFile } from './parsed-files';
import type { Project } from './project';

const IMPORT = /\b(?:import|export)\s+([^;'"()=]{1,2000}?)\s*from\s*['"]([^'"\n]+)['"]/g;
const MODULE_FILE = /(\/index)?(\.(android|native))?\.[jt]sx?$/;
const MAX_HOPS = 4;

/** The project's file for `./a`, or for an alias such as `@/a`. */
function moduleAt(target: string, from: ParsedFile, project: Project): ParsedFile | undefined {
  const relative = target.startsWith('.');
  const segments = relative ? from.path.split('/').slice(0, -1) : [];
  for (const segment of target.replace(/^[@~#]\/?/, '').split('/')) {
    if (segment === '..') segments.pop();
    else if (segment !== '.') segments.push(segment);
  }
  const stem = segments.join('/').replace(MODULE_FILE, '');
  const found = project.index.files.find(({ path }) => {
    if (!path.includes(stem) || !MODULE_FILE.test(path)) return false;
    const own = path.replace(MODULE_FILE, '');
    return own === stem || own === `${stem}/index` || (!relative && own.endsWith(`/${stem}`));
  });
  return found && project.files.get(found.path);
}

/** `export default` is a modifier of a declaration, and two bare words before any other value. */
function exported(name: string, file: ParsedFile, project: Project, hops: number): Expression[] {
  const statements = file.root.children;
  const own = statements.filter((node, at) =>
    name === 'default'
      ? node.modifiers?.includes('default') ||
        (statements[at - 1]?.name === 'default' && statements[at - 2]?.name === 'export')
      : node.modifiers && node.name === name,
  );
  return own.length > 0 ? own : (imported(name, file, project, hops + 1) ?? []);
}

/** What a script imports under a name. Nothing if it does not, and none if that is a library's. */
export function imported(
  name: string,
  from: ParsedFile,
  project: Project,
  hops = 0,
): Expression[] | undefined {
  if (hops > MAX_HOPS) return [];
  for (const [, clause = '', target = ''] of from.source.matchAll(IMPORT)) {
    const [before = '', inBraces = ''] = clause.split(/[{}]/);
    const listed = inBraces
      .split(',')
      .map((each) => each.trim().split(/\s+as\s+/))
      .find((names) => names.at(-1) === name)?.[0];
    const bare = before.trim().split(/[\s,]+/);
    const passesAll = hops > 0 && clause === '*';
    if (!listed && !bare.includes(name) && !passesAll) continue;
    const file = moduleAt(target, from, project);
    if (file && bare.at(-2) === 'as' && bare.at(-1) === name) return [file.root];
    const found = file
      ? exported(listed ?? (passesAll ? name : 'default'), file, project, hops)
      : [];
    if (found.length > 0 || !passesAll) return found;
  }
  return undefined;
}
