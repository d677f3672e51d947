import { argumentNamed, enclosing, pathOf, type Expression } from '../../syntax/expression';
import { fileOf, nodesNamed } from './parsed-files';
import type { Project } from './project';
import { stepTo, type Value } from './value';

const THEME_WORD = /theme|colou?rs?\b|palette|token|spacing|dimen|typography|radi(us|i)/i;
const THEME_FILE = /theme|colou?r|palette|token/i;
const MAX_THEME_FILES = 6;
const MATERIAL_SLOT = /^(colorScheme|colors|shapes|typography)$/;

function defined(from: Value, nodes: Expression[], name?: string): Value[] {
  return nodes.map((node) => stepTo(from, { node, kind: 'definition', name }));
}

/** What the app gives to `MaterialTheme(…)` for `MaterialTheme.typography` and its kin. */
export function materialSlot(from: Value, project: Project): Value[] {
  const { name, receiver } = from.node;
  if (receiver?.name !== 'MaterialTheme' || !MATERIAL_SLOT.test(name)) return [];
  const users = project.usersOf('MaterialTheme').filter((unit) => /Theme|App$/.test(unit.name));
  const given = project
    .filesOf(users)
    .flatMap((file) =>
      ['MaterialTheme', 'MaterialExpressiveTheme'].flatMap((each) => nodesNamed(file, each)),
    )
    .filter(({ kind }) => kind === 'call')
    .flatMap((call) => argumentNamed(call, name) ?? [])
    .filter((node) => node.receiver?.name !== 'MaterialTheme');
  return defined(from, given.slice(0, 2), name);
}

/** The app's `ThemeData`, the one on show first. */
export function flutterThemes(from: Value, project: Project): Value[] {
  const suits = (call: Expression): number => {
    const names = [call, ...enclosing(call)].map(({ name, label }) => `${name} ${label}`).join();
    return Number(/dark/i.test(names) === Boolean(project.screen.dark));
  };
  return project
    .callsTo('ThemeData')
    .map(({ call }) => {
      let whole = call;
      while (whole.parent?.receiver === whole && whole.parent.name === 'copyWith')
        whole = whole.parent;
      return whole;
    })
    .sort((a, b) => suits(b) - suits(a))
    .slice(0, 2)
    .flatMap((node) => defined(from, [node], 'ThemeData'));
}

/** What `LocalName provides …` gives a CompositionLocal. */
export function provided(local: Value, project: Project): Value[] {
  const { name } = local.node;
  const providers = new Set(project.usersOf('CompositionLocalProvider'));
  const users = project.usersOf(name).filter((unit) => providers.has(unit));
  // Where several provide it, the theme is the one that every screen lies in.
  const themes = users.filter((unit) => /Theme|Provide/.test(unit.name));
  return project
    .filesOf(themes.length > 0 ? themes : users.slice(0, 2))
    .flatMap((file) => nodesNamed(file, 'provides'))
    .filter(({ children }) => children[0]?.name === name)
    .flatMap(({ children }) => children.slice(1))
    .slice(0, 2)
    .flatMap((node) => defined(local, [node], name));
}

/** For a token that comes through a context or a store: the fields of that name in the theme's files. */
export function tokensNamed(from: Value, project: Project): Value[] {
  const { node } = from;
  const file = fileOf(node);
  const owner = node.receiver && pathOf(node.receiver);
  const isPlain = file.language === 'script' || file.language === 'dart';
  if (!isPlain || !owner || !THEME_WORD.test(owner) || /^[A-Z]\w*$/.test(owner)) return [];
  const extension = file.language === 'dart' ? /\.dart$/ : /\.[jt]sx?$/;
  const paths = project.index.files
    .map(({ path }) => path)
    .filter((path) => extension.test(path) && THEME_FILE.test(path.split('/').slice(-2).join('/')))
    .sort((a, b) => a.length - b.length);
  const fields = project.files
    .all(paths.slice(0, MAX_THEME_FILES))
    .flatMap(({ nodes }) => nodes)
    .filter(
      ({ label, kind, parent }) =>
        label === node.name && kind !== 'variable' && !/lerp|copyWith/.test(parent?.name ?? ''),
    )
    .filter(
      (field) =>
        !enclosing(field).some(
          ({ kind, name }) => kind === 'function' && /^(lerp|copyWith)$/.test(name),
        ),
    );
  const inGroup = fields.filter(({ parent }) => parent?.label === node.receiver?.name);
  return defined(from, (inGroup.length > 0 ? inGroup : fields).slice(0, 2), node.name);
}
