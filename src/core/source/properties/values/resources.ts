import { distinct, groupBy } from '../../../lists';
import { sharedPrefix } from '../../index/graph';
import type { ProjectIndex } from '../../index/link';
import { chainOf, type Expression } from '../../syntax/expression';
import { fileOf, type ParsedFile } from './parsed-files';
import type { Project, ScreenFacts } from './project';
import { stepTo, type Value } from './value';
import { attributeOf, childElements, contentOf } from './xml-tree';

export interface Resource {
  type: string;
  name: string;
}

const MAX_VARIANTS = 3;
const MAX_PARENTS = 8;

/** What `@color/a`, `?attr/a` or `R.color.a` names. The framework's own resources are in no project. */
export function resourceOf(node: Expression): Resource | undefined {
  if (node.kind === 'text') {
    const [, sign, type = 'attr', name] =
      /^(?:(@)|\?(?:android:)?)\+?(?:(\w+)\/)?([\w.]+)$/.exec(node.name) ?? [];
    return name && (type === 'attr') !== Boolean(sign) ? { type, name } : undefined;
  }
  const [name, type, root, outer] = node.kind === 'name' ? chainOf(node).reverse() : [];
  const isResource = root && /^(\w*R|Res)$/.test(root.name) && outer?.name !== 'android';
  return isResource && name && type ? { type: type.name, name: name.name } : undefined;
}

/** How well a resource folder's qualifiers suit the screen. The default folder has 0. */
function qualifierFit(path: string, { dark, landscape, smallestWidthDp }: ScreenFacts): number {
  const qualifiers = /([^/]+)\/[^/]+$/.exec(path)?.[1]?.split('-').slice(1) ?? [];
  const fits = qualifiers.map((qualifier) => {
    const width = /^s?w(\d+)dp$/.exec(qualifier)?.[1];
    if (width) return (smallestWidthDp ?? 0) >= Number(width) ? Number(width) / 100 : -10;
    if (qualifier === 'night') return dark ? 1 : -5;
    if (qualifier === 'land') return landscape ? 2 : -10;
    return /^v\d+$|dpi$/.test(qualifier) ? 0.1 : -10;
  });
  return fits.reduce((sum, fit) => sum + fit, 0);
}

/** Computes the value for each object once. An answer asks for the same resources many times. */
function keptFor<Key extends object, T>(compute: (key: Key) => T): (key: Key) => T {
  const results = new WeakMap<Key, T>();
  return (key) => {
    let result = results.get(key);
    if (result === undefined) results.set(key, (result = compute(key)));
    return result;
  };
}

const resourcePaths = keptFor(({ files }: ProjectIndex) => {
  const paths = files.map(({ path }) => path).filter((path) => path.endsWith('.xml'));
  const byName = groupBy(paths, (path) => path.slice(path.lastIndexOf('/') + 1));
  return {
    byName,
    manifests: (byName.get('AndroidManifest.xml') ?? []).filter((path) =>
      path.endsWith('/main/AndroidManifest.xml'),
    ),
    themes: paths.filter((path) => /\/values[^/]*\/[^/]*(theme|style)[^/]*\.xml$/.test(path)),
  };
});

/** For each list of paths, the best few as seen from a file. */
const rankings = keptFor<ScreenFacts, WeakMap<string[], Map<string, string[]>>>(
  () => new WeakMap(),
);

function bestFiles(paths: string[], from: Expression, project: Project): ParsedFile[] {
  const { path: own } = fileOf(from);
  const known = rankings(project.screen).get(paths) ?? new Map<string, string[]>();
  rankings(project.screen).set(paths, known);
  const fit = (path: string): number =>
    qualifierFit(path, project.screen) + sharedPrefix(path.replace(/\/res\/.*/, ''), own) / 1000;
  const best =
    known.get(own) ??
    distinct(paths)
      .map((path) => ({ path, fit: fit(path) }))
      .sort((a, b) => b.fit - a.fit)
      .slice(0, MAX_VARIANTS)
      .map(({ path }) => path);
  known.set(own, best);
  return project.files.all(best);
}

const rowsOf = keptFor((file: ParsedFile) => childElements(file.root).flatMap(childElements));

const rowsByKey = keptFor((file: ParsedFile) =>
  groupBy(rowsOf(file), (row) => attributeOf(row, 'name')?.replaceAll('.', '_')),
);

/** The rows of `res/values*` that define a resource, the one for this screen first. */
function rowsFor({ type, name }: Resource, from: Expression, project: Project): Expression[] {
  const key = name.replaceAll('.', '_');
  const definitions = project.index.texts.definitions(key);
  const paths = definitions.map(({ file }) => file.path).filter((path) => path.endsWith('.xml'));
  return bestFiles(paths, from, project)
    .flatMap((file) => rowsByKey(file).get(key) ?? [])
    .filter((row) => row.name === type);
}

/** The items of a style and of its parents. An item hides those that follow it. */
export function styleItems(name: string, from: Expression, project: Project): Expression[] {
  const items: Expression[] = [];
  let next: string | undefined = name;
  for (let depth = 0; next && depth < MAX_PARENTS; depth++) {
    const [style] = rowsFor({ type: 'style', name: next }, from, project);
    if (!style) break;
    items.push(...childElements(style));
    const parent = attributeOf(style, 'parent');
    next = parent?.replace('@style/', '') ?? /^(.+)\./.exec(attributeOf(style, 'name') ?? '')?.[1];
  }
  return items;
}

export function itemName(item: Expression): string {
  return attributeOf(item, 'name')?.replace(/^\w+:/, '') ?? '';
}

/** The items that set a theme attribute: the manifest's theme first, then any other theme. */
export function themeItems(attribute: string, from: Expression, project: Project): Expression[] {
  const { manifests, themes: themeFiles } = resourcePaths(project.index);
  const themes = bestFiles(manifests, from, project)
    .flatMap(({ nodes }) => nodes.filter(({ label }) => label === 'theme'))
    .flatMap((node) => resourceOf(node)?.name ?? []);
  const sets = (item: Expression): boolean => itemName(item) === attribute;
  for (const theme of distinct(themes).slice(0, MAX_VARIANTS)) {
    const item = styleItems(theme, from, project).find(sets);
    if (item) return [item];
  }
  const styles = bestFiles(themeFiles, from, project).flatMap(rowsOf);
  const suits = (style: Expression): number =>
    Number(
      /dark|night|black/i.test(attributeOf(style, 'name') ?? '') === Boolean(project.screen.dark),
    );
  return styles
    .filter((style) =>
      /theme/i.test(`${attributeOf(style, 'name')} ${attributeOf(style, 'parent')}`),
    )
    .sort((a, b) => suits(b) - suits(a))
    .flatMap((style) => childElements(style).filter(sets))
    .slice(0, 2);
}

/** The root elements of a drawable or colour that has a file of its own. */
export function resourceFiles(
  { type, name }: Resource,
  from: Expression,
  project: Project,
): Expression[] {
  const paths = (resourcePaths(project.index).byName.get(`${name}.xml`) ?? []).filter(
    (path) => path.endsWith(`/${name}.xml`) && path.includes(`/${type}`),
  );
  return bestFiles(paths, from, project).flatMap(({ root }) => childElements(root));
}

/** In a selector, the item that holds when no state is set. */
export function restingItem(selector: Expression): Expression | undefined {
  const items = childElements(selector);
  const resting = (item: Expression): boolean =>
    item.children.every(
      ({ label, name }) =>
        !label?.startsWith('state_') || (label === 'state_enabled') === (name === 'true'),
    );
  return items.find(resting) ?? items.at(-1);
}

/** The next step from a colour, dimension or theme attribute. Texts and drawables are not values. */
export function resourceValues(resource: Resource, from: Value, project: Project): Value[] {
  const { type, name } = resource;
  if (!/^(attr|color|dimen)$/.test(type)) return [];
  const rows =
    type === 'attr' ? themeItems(name, from.node, project) : rowsFor(resource, from.node, project);
  const selected =
    type === 'color' && rows.length === 0
      ? resourceFiles(resource, from.node, project).flatMap(
          (root) => restingItem(root)?.children.find(({ label }) => label === 'color') ?? [],
        )
      : [];
  return [...rows.flatMap((row) => contentOf(row) ?? []), ...selected].map((node) =>
    stepTo(from, { node, kind: 'definition', name: `${type}/${name}` }),
  );
}
