import { expression, positionalArguments, type Expression } from '../../syntax/expression';
import { fileOf } from './parsed-files';
import type { Project } from './project';
import { frameFor, stepTo, valueAt, type Frame, type Value } from './value';

/** How much better one caller must fit the screen than the next, to be taken as the one. */
const CLEAR_LEAD = 0.25;
const MAX_CALLERS = 3;

/** The constructor that a call of a Java or Dart class runs. */
export function constructorOf(owner: Expression, call: Expression): Expression | undefined {
  const all = owner.children.filter(({ kind, name }) => kind === 'function' && name === call.name);
  return all.find(({ parameters }) => parameters?.length === call.children.length) ?? all[0];
}

/** What is called to give a parameter: its function, or the class of its constructor. */
export function calleeOf(parameter: Expression): Expression {
  const owner = parameter.parent ?? parameter;
  return owner.parent?.kind === 'class' && owner.parent.name === owner.name ? owner.parent : owner;
}

/** The name that a function is called by. In a script, that may be its variable's. */
export function calledAs(callee: Expression): string {
  if (callee.name) return callee.name;
  let holder = callee.parent;
  while (holder?.kind === 'call' && /^(memo|forwardRef|observer|useCallback)$/.test(holder.name))
    holder = holder.parent;
  return holder?.kind === 'variable' ? holder.name : '';
}

/** A JSX element's attributes and children, as the one object that its component gets. */
export function propsOf(call: Expression): Expression {
  const isSpread = (node: Expression): boolean => node.kind === 'operation' && node.name === '...';
  const content = positionalArguments(call).filter((node) => !isSpread(node));
  const children = {
    ...expression('list', '', call.line, content),
    label: 'children',
    parent: call,
  };
  const fields = call.children.filter((node) => node.label !== undefined || isSpread(node));
  const record = expression(
    'record',
    '',
    call.line,
    content.length > 0 ? [...fields, children] : fields,
  );
  return { ...record, parent: call };
}

export function isJsx(call: Expression): boolean {
  return fileOf(call).language === 'script' && /^[A-Z]/.test(call.name) && !call.receiver;
}

/** The argument of a call that fills a parameter. For a destructured one, the whole object. */
export function argumentFor(parameter: Expression, call: Expression): Expression | undefined {
  const parameters = parameter.parent?.parameters ?? [];
  const position = parameters.findIndex((each) =>
    parameter.label ? each.label : each === parameter,
  );
  if (isJsx(call)) return position === 0 ? propsOf(call) : undefined;
  const named = call.children.find(({ label }) => label === parameter.name);
  if (named) return named;
  const positional = positionalArguments(call);
  const last = call.children.at(-1);
  const trails = fileOf(call).language === 'kotlin' && last?.kind === 'function' && !last.label;
  if (!trails) return positional[position];
  return position === parameters.length - 1 ? last : positional.slice(0, -1)[position];
}

/** The calls that may have given a callee its arguments. `sure` if only one can be on this screen. */
export function callsOf(
  callee: Expression,
  frame: Frame | undefined,
  project: Project,
): { calls: Value[]; sure: boolean } {
  const known = frameFor(callee, frame);
  if (known) return { calls: [known.call], sure: true };
  const name = calledAs(callee);
  const found = name ? project.callsTo(name, fileOf(callee)) : [];
  // Recursion and overloads that call each other say nothing about the screen.
  const outside = found.filter(
    ({ call }) => !isInCalleeNamed(call, name) || callee.kind === 'class',
  );
  const [first, second] = outside;
  const sure = !second || (first?.fit ?? 0) - second.fit >= CLEAR_LEAD;
  const calls = outside.slice(0, sure ? 1 : MAX_CALLERS).map(({ call }) => valueAt(call));
  return { calls, sure };
}

function isInCalleeNamed(call: Expression, name: string): boolean {
  for (let each = call.parent; each; each = each.parent)
    if (each.kind === 'function' && each.name === name) return true;
  return false;
}

/** A parameter's default, as the next step from a value. */
export function defaultOf(parameter: Expression, from: Value): Value[] {
  return parameter.children.map((node) => stepTo(from, { node, kind: 'default' }, from.frame));
}
