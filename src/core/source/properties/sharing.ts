import { distinct } from '../../lists';
import { enclosing } from '../syntax/expression';
import type { Stop } from './lines';
import { calledAs } from './values/parameters';
import { fileOf, nodesNamed } from './values/parsed-files';
import type { Project } from './values/project';

/** Beyond this, files are not opened to count their calls, and each counts as one. */
const MAX_COUNTED = 12;

function callsOf(name: string, project: Project): number {
  const users = project.usersOf(name);
  const files = distinct(users.map(({ file }) => file));
  if (files.length > MAX_COUNTED) return users.length;
  return files.flatMap(({ outline }) => outline.calls.filter((call) => call.name === name)).length;
}

/** How many places a line serves, at least: the uses of its token or style, or the calls of its component. */
export function usesOf({ node, name }: Stop, project: Project): number {
  if (name) {
    const here = nodesNamed(fileOf(node), name).filter(({ kind }) => kind === 'name').length;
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
