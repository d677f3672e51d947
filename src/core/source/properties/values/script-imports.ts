import { groupBy } from '../../../lists';
import type { ProjectIndex } from '../../index/link';
import type { Expression } from '../../syntax/expression';
import type { ParsedFile } from './parsed-files';
import type { Project } from './project';

/** What a file takes from a module: `local` is the name here, and `exported` the name there. */
interface Import {
  local: string;
  exported: string;
  target: string;
}

const IMPORT = /\b(?:import|export)\s+([^;'"()=]{1,2000}?)\s*from\s*['"]([^'"\n]+)['"]/g;
const MODULE_FILE = /(\/index)?(\.(android|native))?\.[jt]sx?$/;
const MAX_HOPS = 4;

const importsByFile = new WeakMap<ParsedFile, Import[]>();
const modulesByIndex = new WeakMap<ProjectIndex, Map<string, string[]>>();

function importsOf(file: ParsedFile): Import[] {
  const imports =
    importsByFile.get(file) ??
    [...file.source.matchAll(IMPORT)].flatMap(([, clause = '', target = '']) => {
      const [before = '', inBraces = ''] = clause.split(/[{}]/);
      const namesIn = (list: string, bare?: string): Import[] =>
        list.split(',').map((each) => {
          const [first = '', alias] = each.trim().split(/\s+as\s+/);
          return {
            local: alias ?? first,
            exported: first === '*' ? first : (bare ?? first),
            target,
          };
        });
      return [...namesIn(before, 'default'), ...namesIn(inBraces)];
    });
  importsByFile.set(file, imports);
  return imports;
}

function stemOf(path: string): string {
  return path.replace(MODULE_FILE, '').replace(/\/index$/, '');
}

function lastName(path: string): string {
  return path.slice(path.lastIndexOf('/') + 1);
}

/** The project's file for `./a`, or for an alias such as `@/a`. */
function moduleAt(
  target: string,
  from: ParsedFile,
  { index, files }: Project,
): ParsedFile | undefined {
  const relative = target.startsWith('.');
  const segments = relative ? from.path.split('/').slice(0, -1) : [];
  for (const segment of target.replace(/^[@~#]\/?/, '').split('/')) {
    if (segment === '..') segments.pop();
    else if (segment !== '.') segments.push(segment);
  }
  const modules =
    modulesByIndex.get(index) ??
    groupBy(
      index.files.map(({ path }) => path).filter((path) => MODULE_FILE.test(path)),
      (path) => lastName(stemOf(path)),
    );
  modulesByIndex.set(index, modules);
  const stem = stemOf(segments.join('/'));
  const found = modules
    .get(lastName(stem))
    ?.find((path) => stemOf(path) === stem || (!relative && stemOf(path).endsWith(`/${stem}`)));
  return found ? files.get(found) : undefined;
}

/** `export default` is a modifier of a declaration, and two bare words before any other value. */
function exportedBy(file: ParsedFile, name: string, project: Project, hops: number): Expression[] {
  if (name === '*') return [file.root];
  const statements = file.root.children;
  const own = statements.filter((node, at) =>
    name === 'default'
      ? node.modifiers?.includes('default') ||
        (statements[at - 1]?.name === 'default' && statements[at - 2]?.name === 'export')
      : node.modifiers && node.name === name,
  );
  return own.length > 0 ? own : imported(name, file, project, hops + 1);
}

/** What a script imports under a name, or passes on by `export *`. None if that is a library's. */
export function imported(name: string, from: ParsedFile, project: Project, hops = 0): Expression[] {
  if (hops > MAX_HOPS) return [];
  const all = importsOf(from);
  const named = all.find(({ local }) => local === name);
  if (named) {
    const file = moduleAt(named.target, from, project);
    return file ? exportedBy(file, named.exported, project, hops) : [];
  }
  if (hops === 0 || !all.some(({ local }) => local === '*')) return [];
  // An index file may pass on hundreds of modules, and the project's index knows which has the name.
  const [declaring] = project.declaring(name, from).filter((file) => file !== from);
  return declaring ? exportedBy(declaring, name, project, MAX_HOPS) : [];
}
