import { enclosing, positionalArguments, type Expression } from '../../syntax/expression';
import type { Follow } from './conditions';
import { classNamed, declarationsOf, membersOf } from './declarations';
import { propsOf } from './parameters';
import type { Project } from './project';
import { frameFor, partOf, stepTo, type Value } from './value';

/** What reading members needs from the evaluator that uses it. */
export interface Evaluation {
  project: Project;
  follow: Follow;
  /** The next step from a use of a declaration. */
  valuesOf(declaration: Expression, from: Value): Value[];
}

const COPIES = /^(copy|copyWith|merge|apply)$/;
const TUPLE_FIELDS = [['first', '$1'], ['second', '$2'], ['third', '$3'], ['$4']];

/** The project's class of which a call makes an instance. */
export function classMadeBy(call: Expression, project: Project): Expression | undefined {
  const name = /^[A-Z_]/.test(call.name) ? call.name : (call.receiver?.name ?? '');
  if (!/^_?[A-Z]/.test(name)) return undefined;
  const made = declarationsOf(name, call, project).find(({ kind }) => kind === 'class');
  return (
    made ?? (call.receiver && name === call.name ? classNamed(name, call, project) : undefined)
  );
}

/** Reading a field of the row on screen is still reading that row. */
function fieldStep(owner: Value, node: Expression, name: string): Value {
  const kinds = owner.trail.map(({ kind }) => kind);
  if (
    owner.node.kind === 'record' &&
    owner.node.parent?.kind === 'call' &&
    !owner.node.parent.children.includes(owner.node)
  )
    return stepTo(
      owner,
      { node, kind: kinds.includes('caller') ? 'caller' : 'argument' },
      owner.frame,
    );
  const kind = kinds.includes('caller')
    ? 'caller'
    : kinds.includes('datum')
      ? 'datum'
      : 'definition';
  return stepTo(owner, { node, kind, name: kind === 'definition' ? name : undefined }, owner.frame);
}

function fieldsOf(owner: Value, name: string, evaluation: Evaluation): Value[] {
  const { node } = owner;
  const field = node.children.findLast(({ label }) => label === name);
  if (field) return [fieldStep(owner, field, name)];
  const spreads = node.children.filter(
    (child) => child.kind === 'operation' && child.name === '...',
  );
  const bases = [
    ...spreads.flatMap(({ children }) => children),
    ...(node.receiver && COPIES.test(node.name) ? [node.receiver] : []),
  ];
  return bases
    .flatMap((base) => evaluation.follow(partOf(owner, base)))
    .flatMap((base) => memberValues(base, name, evaluation));
}

function instanceMembers(
  instance: Value,
  made: Expression,
  name: string,
  evaluation: Evaluation,
): Value[] {
  const { project } = evaluation;
  const own = { callee: made, call: { ...instance, trail: [] } };
  // A subclass may give the value to its superclass's constructor.
  const base = made.type && made.receiver ? classNamed(made.type, made, project) : undefined;
  const frame =
    base && made.receiver
      ? { callee: base, call: { node: made.receiver, frame: own, trail: [] }, outer: own }
      : own;
  return membersOf(made, name, project)
    .slice(0, 1)
    .flatMap((member) => evaluation.valuesOf(member, { ...instance, frame, trail: [] }))
    .map(({ node, frame: inner }) => ({ ...fieldStep(instance, node, name), frame: inner }));
}

/** The next step from `owner.name`, where the owner is already followed. */
export function memberValues(owner: Value, name: string, evaluation: Evaluation): Value[] {
  const { node } = owner;
  if (node.kind === 'class' || (node.kind === 'block' && !node.parent))
    return instanceMembers(owner, node, name, evaluation);
  const position = /^\d$/.test(name)
    ? Number(name)
    : TUPLE_FIELDS.findIndex((each) => each.includes(name));
  const item = position >= 0 && node.kind !== 'function' && positionalArguments(node)[position];
  if (item) return [fieldStep(owner, item, name)];
  if (node.kind !== 'call' && node.kind !== 'record') return [];
  const fields = fieldsOf(owner, name, evaluation);
  const made = fields.length === 0 && node.kind === 'call' && classMadeBy(node, evaluation.project);
  return made ? instanceMembers(owner, made, name, evaluation) : fields;
}

/** The class in which a Flutter `State` finds its `widget`, or else the class around a node. */
export function selfOf(node: Expression, project: Project): Expression | undefined {
  const owner = enclosing(node).find(({ kind, name }) => kind === 'class' && name);
  if (node.name === 'this') return owner;
  const widget = node.name === 'widget' ? owner?.receiver?.type : undefined;
  return widget ? classNamed(widget, node, project) : undefined;
}

/** `this.props` of a React class. */
export function classProps(from: Value, owner: Expression): Value[] {
  const call = frameFor(owner, from.frame)?.call;
  return call ? [{ node: propsOf(call.node), frame: call.frame, trail: from.trail }] : [];
}
