import { enclosing, positionalArguments, type Expression } from '../../syntax/expression';
import { viewKey } from '../../syntax/outline';
import { assignedValues, isParameter, localDeclarations, resultsOf } from '../values/declarations';
import { argumentFor } from '../values/parameters';
import { fileOf, nodesNamed } from '../values/parsed-files';
import { resourceOf } from '../values/resources';

/** A view as code refers to it: by the plain form of its id or key, or by the call that makes it. */
export type ViewKey = string | Expression;

const MAX_VISITED = 80;
const ON_RECEIVER = /^(apply|run|also|let)$/;

/** The view that `this` is in `view.apply { }` or `with(view) { }`. */
export function implicitReceiver(node: Expression): Expression | undefined {
  const lambda = enclosing(node).find(
    ({ kind, parent }) => kind === 'function' && /^(apply|run|with)$/.test(parent?.name ?? ''),
  );
  const call = lambda?.parent;
  return call?.name === 'with' ? call.children[0] : call?.receiver;
}

/** The ids in ButterKnife's `@BindView(R.id.a)` or `@OnClick({R.id.a, R.id.b})`. */
export function annotatedIds({ modifiers = [] }: Expression): string[] {
  return [...modifiers.join().matchAll(/\.id\.(\w+)/g)].map(([, id = '']) => viewKey(id));
}

function ofVariable(variable: Expression, keysOf: (node: Expression) => ViewKey[]): ViewKey[] {
  const owner = variable.parent;
  if (variable.kind === 'function' || (isParameter(variable) && !owner?.name)) {
    const call = (variable.kind === 'function' ? variable : owner)?.parent;
    return call?.receiver && ON_RECEIVER.test(call.name) ? keysOf(call.receiver) : [];
  }
  if (!isParameter(variable))
    return [
      ...annotatedIds(variable),
      ...[...variable.children, ...assignedValues(variable)].flatMap(keysOf),
    ];
  return nodesNamed(fileOf(variable), owner?.name ?? '')
    .filter(({ kind }) => kind === 'call')
    .flatMap((call) => argumentFor(variable, call) ?? [])
    .flatMap(keysOf);
}

/** The views, drawables or layout parameters that an expression may be, as far as its own file tells. */
export function viewKeysOf(node: Expression, seen = new Set<Expression>()): ViewKey[] {
  if (seen.has(node) || seen.add(node).size > MAX_VISITED) return [];
  const keysOf = (inner: Expression): ViewKey[] => viewKeysOf(inner, seen);
  const { kind, name, receiver } = node;
  if (kind === 'block' || kind === 'choice')
    return (kind === 'block' ? resultsOf(node) : node.children).flatMap(keysOf);
  if (kind === 'call') {
    const [first] = positionalArguments(node);
    const id = node.children.map(resourceOf).find((resource) => resource?.type === 'id');
    if (id) return [viewKey(id.name)];
    if (/Preference$/.test(name) && /^[a-z]/.test(name) && first) return keysOf(first);
    if (name === 'getString' && first) return keysOf(first);
    if (name === 'lazy' && first) return resultsOf(first).flatMap(keysOf);
    if (/^[A-Z]/.test(name)) return [node];
    if (receiver) return /^(apply|also|getLayoutParams)$/.test(name) ? keysOf(receiver) : [];
    return localDeclarations(name, node)
      .flatMap((each) => resultsOf(each))
      .flatMap(keysOf);
  }
  if (kind === 'text') return [viewKey(name)];
  if (kind !== 'name') return [];
  if (name === 'this') return [implicitReceiver(node) ?? []].flat().flatMap(keysOf);
  if (name === 'layoutParams' && receiver) return keysOf(receiver);
  if (/^(root|itemView)$/.test(name)) return ['root'];
  const isBinding = /binding$/i.test(receiver?.name ?? '') || resourceOf(node);
  const declared = !receiver
    ? localDeclarations(name, node)
    : nodesNamed(fileOf(node), name).filter(
        (each) => !isBinding && each.kind === 'variable' && each.parent?.kind === 'class',
      );
  const keys = declared.flatMap((variable) => ofVariable(variable, keysOf));
  // View binding, Kotlin's synthetics and ButterKnife name a field after the id.
  return keys.length > 0 ? keys : [viewKey(name)];
}
