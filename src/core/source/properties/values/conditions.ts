import { pathOf, type Expression } from '../../syntax/expression';
import { isParameter, localDeclarations } from './declarations';
import { isNull, partOf, type Value } from './value';

export type Follow = (value: Value) => Value[];

/** A value that is the same whenever this call is made: a literal, an enum's entry, or a lambda. */
function constantOf(value: Value, follow: Follow): string | undefined {
  // Only an argument or a literal can be one. State is not worth following.
  const { kind: written, receiver: owner } = value.node;
  if (
    written === 'call' ||
    (owner && (owner.receiver || !/^([A-Z]\w*|widget|props|this)$/.test(owner.name)))
  )
    return undefined;
  const [declared] =
    written === 'name' && !owner ? localDeclarations(value.node.name, value.node) : [];
  if (
    declared &&
    !isParameter(declared) &&
    declared.children.length > 0 &&
    !/^props$/.test(declared.children[0]?.receiver?.name ?? '')
  )
    return undefined;
  const [only, other] = follow({ ...value, trail: [] });
  // A variable with one known value may still be state.
  const given = only?.trail.every(
    ({ kind, node }) =>
      kind === 'argument' || kind === 'default' || node.parent?.modifiers?.includes('entry'),
  );
  if (!only || other || !given) return undefined;
  const { kind, name, parent, receiver } = only.node;
  if (parent?.modifiers?.includes('entry')) return parent.name;
  if (isNull(only.node)) return 'null';
  if (kind === 'function') return 'function';
  if (kind === 'text' || kind === 'number') return `"${name}"`;
  return kind === 'name' && (/^(true|false)$/.test(name) || /^[A-Z]/.test(receiver?.name ?? ''))
    ? name
    : undefined;
}

/** Nothing if it is known only at run time. */
export function truthOf(value: Value, follow: Follow): boolean | undefined {
  const { kind, name, children } = value.node;
  const parts = children.map((child) => partOf(value, child));
  if (kind !== 'operation') {
    const constant = constantOf(value, follow);
    return constant === undefined ? undefined : constant !== 'false' && constant !== 'null';
  }
  if (name === '==' || name === '!=') {
    const [left, right] = parts.map((part) => constantOf(part, follow));
    return left && right ? (left === right) === (name === '==') : undefined;
  }
  if (name !== '!' && name !== '&&' && name !== '||') return undefined;
  const truths = parts.map((part) => truthOf(part, follow));
  if (name === '!') return truths[0] === undefined ? undefined : !truths[0];
  const deciding = name === '||';
  if (truths.includes(deciding)) return deciding;
  return truths.includes(undefined) ? undefined : !deciding;
}

/** The branches of a choice that the arguments of this call leave open. */
export function openBranches(choice: Value, follow: Follow): Expression[] {
  const { receiver, children } = choice.node;
  const subject = receiver && constantOf(partOf(choice, receiver), follow);
  const open: Expression[] = [];
  for (const branch of children) {
    const { condition } = branch;
    const tests = condition?.kind === 'list' ? condition.children : condition ? [condition] : [];
    const truths = tests.map((test) => {
      if (!receiver) return truthOf(partOf(choice, test), follow);
      return subject === undefined ? undefined : subject.replaceAll('"', '') === test.name;
    });
    if (truths.length === 0 || truths.some((truth) => truth !== false)) open.push(branch);
    if (truths.includes(true)) break;
  }
  return open;
}

const PASSING_STATE =
  /press|hover|focus|drag|error|disabled|loading|dynamic|SDK_INT|amoled|tv\b|tablet|isEmpty|isNullOr/i;

const SELECTED = /(^|[. ])(is)?(selected|active|current|focused)$/i;

/** Whether a branch is for a state that a captured screen is seldom in. */
export function isUnlikely(
  { condition }: Expression,
  { isSelected, dark = false }: { isSelected?: boolean; dark?: boolean },
): boolean {
  if (!condition) return false;
  const negated = condition.name === '!';
  const tests =
    condition.kind === 'operation' || condition.kind === 'list' ? condition.children : [condition];
  const words = tests.map(pathOf).join(' ');
  // A missing value gets a placeholder, and the screen more often shows the real thing.
  if (
    [condition, ...tests].some(
      ({ name, children }) => name === '==' && children[1]?.name === 'null',
    )
  )
    return true;
  if (isSelected !== undefined && SELECTED.test(words)) return negated === isSelected;
  if (/dark|night/i.test(words) && !PASSING_STATE.test(words)) return negated === dark;
  return !negated && PASSING_STATE.test(words);
}
