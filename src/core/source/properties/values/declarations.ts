import { groupBy } from '../../../lists';
import { enclosing, isWithin, type Expression } from '../../syntax/expression';
import { fileOf, nodesNamed } from './parsed-files';
import type { Project } from './project';
import { imported } from './script-imports';

const MAX_SUPERCLASSES = 3;
/** Their lambdas have no `it`, so an `it` in one is an outer lambda's. */
const TAKES_NO_VALUE = /^([A-Z]\w*|remember|apply|run|with|item|key|clickable)$/;

export function isDeclaration({ kind, name }: Expression): boolean {
  return name !== '' && (kind === 'variable' || kind === 'function' || kind === 'class');
}

export function isParameter(node: Expression): boolean {
  return node.parent?.parameters?.includes(node) ?? false;
}

const membersByOwner = new WeakMap<Expression, Map<string, Expression[]>>();

/** A class's members of one name, with its companion's. */
function ownMembers(owner: Expression, name: string): Expression[] {
  let members = membersByOwner.get(owner);
  if (!members) {
    const companions = owner.children.filter((child) => child.modifiers?.includes('companion'));
    const all = [owner, ...companions].flatMap(({ parameters = [], children }) => [
      ...parameters,
      ...children,
    ]);
    members = groupBy(all.filter(isDeclaration), (member) => member.name);
    membersByOwner.set(owner, members);
  }
  return members.get(name) ?? [];
}

export function membersOf(owner: Expression, name: string, project: Project): Expression[] {
  let each: Expression | undefined = owner;
  for (let depth = 0; each && depth <= MAX_SUPERCLASSES; depth++) {
    const members = ownMembers(each, name);
    if (members.length > 0) return members;
    each = each.type ? classNamed(each.type, each, project) : undefined;
  }
  return [];
}

/** What a name means within its own file. For Kotlin's `it`, that is the lambda. */
export function localDeclarations(name: string, from: Expression): Expression[] {
  for (const scope of enclosing(from)) {
    const isLambda = scope.kind === 'function' && !scope.name;
    if (
      name === 'it' &&
      isLambda &&
      !scope.parameters &&
      !TAKES_NO_VALUE.test(scope.parent?.name ?? '')
    )
      return [scope];
    if (scope.kind === 'call' || scope.kind === 'record') continue;
    // In `val a = a.b`, and in a constructor's own name, the name means something further out.
    const found = ownMembers(scope, name).filter(
      (member) =>
        (member.kind !== 'variable' || !isWithin(from, member)) &&
        !(scope.kind === 'class' && scope.name === name),
    );
    if (found.length > 0) return found;
  }
  return [];
}

/** What a bare name means where it is written. */
export function declarationsOf(name: string, from: Expression, project: Project): Expression[] {
  const local = localDeclarations(name, from);
  if (local.length > 0) return local;
  const file = fileOf(from);
  if (file.language === 'script') return imported(name, file, project);
  for (const other of project.declaring(name, file)) {
    const found = ownMembers(other.root, name).filter(
      (member) => !member.modifiers?.includes('private'),
    );
    if (found.length > 0) return found;
  }
  const owner = /^[a-z]/.test(name) && enclosing(from).find(({ kind }) => kind === 'class');
  return owner ? membersOf(owner, name, project) : [];
}

export function classNamed(
  name: string,
  from: Expression,
  project: Project,
): Expression | undefined {
  const isIt = (node: Expression): boolean => node.kind === 'class' && node.name === name;
  const file = fileOf(from);
  return (
    nodesNamed(file, name).find(isIt) ??
    project.declaring(name, file).flatMap(({ root }) => root.children.filter(isIt))[0]
  );
}

/** The extensions of this name: Kotlin's `val Type.name`, and members of Dart's `extension on Type`. */
export function extensionsNamed(name: string, from: Expression, project: Project): Expression[] {
  const file = fileOf(from);
  if (file.language !== 'kotlin' && file.language !== 'dart') return [];
  const units = project.index.graph.named(name);
  const owners =
    file.language === 'dart' ? units.slice(0, 3).map(({ owner }) => owner) : [undefined];
  return owners
    .flatMap((owner) => project.declaring(name, file, owner))
    .flatMap(({ root }) => root.children)
    .flatMap((node) => {
      if (node.modifiers?.includes('extension')) return ownMembers(node, name);
      return node.name === name && node.receiver && node.kind !== 'class' && isDeclaration(node)
        ? [node]
        : [];
    });
}

/** The values that its file assigns to a variable after its declaration. */
export function assignedValues(variable: Expression): Expression[] {
  const scope = variable.parent;
  if (!scope) return [];
  return nodesNamed(fileOf(variable), variable.name)
    .flatMap((use) =>
      use.parent?.kind === 'assignment' && use.parent.receiver === use ? use.parent : [],
    )
    .filter((node) => isWithin(node, scope))
    .filter(({ receiver }) =>
      receiver?.receiver
        ? scope.kind === 'class' && receiver.receiver.name === 'this'
        : receiver && localDeclarations(variable.name, receiver).includes(variable),
    )
    .flatMap(({ children }) => children);
}

/** The values that a variable may have at one use. An assignment that always runs before it ends the earlier ones. */
export function valuesAt(use: Expression, variable: Expression): Expression[] {
  const all = [...variable.children, ...assignedValues(variable)];
  const scopes = enclosing(use);
  const last = all.findLastIndex(({ parent }) => {
    const block = parent?.kind === 'assignment' && parent.name === '=' && parent.parent;
    return block && block.kind !== 'choice' && parent.endLine < use.line && scopes.includes(block);
  });
  return all.slice(Math.max(0, last));
}

type Branches = (choice: Expression) => Expression[];

/** Those of a function's main path come before its early exits. */
function returnsIn(statements: Expression[], branchesOf: Branches): Expression[] {
  const early: Expression[] = [];
  for (const node of statements) {
    if (node.kind === 'operation' && node.name === 'return') return [...node.children, ...early];
    if (node.kind === 'block') early.push(...returnsIn(node.children, branchesOf));
    if (node.kind === 'choice')
      early.push(...branchesOf(node).flatMap((branch) => returnsIn([branch], branchesOf)));
  }
  return early;
}

/** The expressions that a function or block may give as its result. */
export function resultsOf(
  body: Expression,
  branchesOf: Branches = ({ children }) => children,
): Expression[] {
  const returns = returnsIn(body.children, branchesOf);
  const last = body.children.at(-1);
  const givesLast =
    last && fileOf(body).language === 'kotlin' && !body.name && !isDeclaration(last);
  return returns.length === 0 && givesLast ? [last] : returns;
}
