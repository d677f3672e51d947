import { enclosing } from '../syntax/expression';
import type { Stop } from './lines';
import { calledAs } from './values/parameters';
import { fileOf } from './values/parsed-files';
import type { Project } from './values/project';

/** The places that name a resource, by the index: attributes of layouts, and code. */
export function resourceUses(name: string, project: Project): number {
  const [type, key = ''] = name.split('/');
  const written = type === 'attr' ? [`?attr/${key}`, `?${key}`] : [`@${name}`];
  let count = project.usersOf(name).filter(({ file }) => !file.path.endsWith('.xml')).length;
  for (const { path, outline } of project.index.files) {
    if (!path.endsWith('.xml')) continue;
    for (const { args } of outline.calls)
      count += args.filter(({ code }) => written.includes(code)).length;
  }
  return count;
}

function callsOf(name: string, project: Project): number {
  const files = new Set(project.usersOf(name).map(({ file }) => file));
  return [...files].reduce(
    (sum, { outline }) => sum + outline.calls.filter((call) => call.name === name).length,
    0,
  );
}

/** How many places a line serves: the uses of its token or style, or the calls of its component. */
export function usesOf({ node, name }: Stop, project: Project): number {
  if (name?.includes('/')) return resourceUses(name, project);
  const file = fileOf(node);
  if (name) {
    const here = file.nodes.filter((each) => each.kind === 'name' && each.name === name).length;
    return Math.max(
      here,
      project.usersOf(name).length,
      project.index.texts.references(name).length,
    );
  }
  const around = enclosing(node);
  const owner = around.find(({ kind }) => kind === 'class');
  const component = around.findLast((each) => each.kind === 'function' && calledAs(each));
  const widget =
    component?.name === 'build'
      ? (owner?.receiver?.type ?? owner?.name)
      : component && calledAs(component);
  return widget ? callsOf(widget, project) : 0;
}
