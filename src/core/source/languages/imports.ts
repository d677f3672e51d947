import { distinct, remembered } from '../../lists';

const PACKAGE_IMPORT = /\nimport (?:static )?(?!android|java|kotlin)(?:[a-z]\w*\.)+/g;

const folderOf = remembered(
  (line) => `/${line.slice(line.lastIndexOf(' ') + 1).replaceAll('.', '/')}`,
);

/** Kotlin and Java: the folder of each imported package. */
export function packageImports(source: string): string[] {
  const head = source.slice(0, source.indexOf('\n', source.lastIndexOf('\nimport ', 20_000) + 1));
  return distinct(head.match(PACKAGE_IMPORT)?.map(folderOf) ?? []);
}

/** Dart and scripts: a relative path in full, and an aliased one without its alias. */
export function pathImports(source: string, path: string): string[] {
  const imports = source.slice(0, 20_000).matchAll(/\b(?:from|import|part) ['"]([^'"\n]+)['"]/g);
  return [...imports].flatMap(([, target = '']) => {
    const aliased = /^(?:package:\w+|[@~]\w*|src)(\/.+)/.exec(target)?.[1];
    if (aliased) return [aliased];
    if (!target.startsWith('.') && !target.endsWith('.dart')) return [];
    const segments = path.split('/').slice(0, -1);
    for (const segment of target.split('/')) {
      if (segment === '..') segments.pop();
      else if (segment !== '.') segments.push(segment);
    }
    return [segments.join('/')];
  });
}
