import {
  argumentNamed,
  pathOf,
  positionalArguments,
  type Expression,
} from '../../syntax/expression';
import { resourceOf } from './resources';

/** They give what their lambda gives. */
const COMPUTES =
  /^(remember(Saveable)?|derivedStateOf|lazy|useMemo|run|with|let|(static)?[cC]ompositionLocalOf|resolveWith)$/;
/** They give their first argument, as far as a look goes. */
const WRAPS =
  /^(animate\w+AsState|mutable\w*StateOf|rememberUpdatedState|useCallback|SolidColor|valueOf|freeze|(Material|Widget)StatePropertyAll|AlwaysStoppedAnimation|createContext|useContext|rememberVectorPainter|memo|forwardRef|observer)$/;
const WRAPS_BY_PATH = /(StyleSheet\.(create|flatten)|StateProperty\.all)$/;
/** They read the resource that they are given. */
const READS_RESOURCE =
  /^(get\w+|(color|dimension|painter|vector)Resource|\w*[aA]ttr\w*|\w*[cC]olor\w*)$/;
/** They give their receiver, or some of its members. */
const KEEPS =
  /^(apply|also|takeIf|filter\w*|where|sorted\w*|reversed|take|drop|slice|to(Mutable)?List|toTypedArray|asMap|withIndex|chunked|toArgb|toInt|toFloat|toPx|roundToPx)$/;
const MAKES_LIST =
  /^((mutable|array|persistent|immutable)?(List|list|Set|set)Of(NotNull)?|\w*[aA]rrayOf|asList)$/;

export function isList({ kind, name }: Expression): boolean {
  return kind === 'list' || (kind === 'call' && MAKES_LIST.test(name));
}

/** The part of a library's call that is its value, if the call only hands one on. */
export function handedOn(call: Expression): Expression | undefined {
  const { name, receiver, children } = call;
  const last = children.at(-1);
  if (KEEPS.test(name)) return receiver;
  if (COMPUTES.test(name)) return children.find(({ kind }) => kind === 'function') ?? last;
  if (WRAPS.test(name) || WRAPS_BY_PATH.test(pathOf(call)))
    return argumentNamed(call, 'targetValue') ?? positionalArguments(call)[0];
  return READS_RESOURCE.test(name) ? children.find((child) => resourceOf(child)) : undefined;
}

export function runsLambda({ name }: Expression): boolean {
  return COMPUTES.test(name);
}

const ITERATES =
  /^(forEach(Indexed)?|fastForEach(Indexed)?|(flat)?[mM]ap(Indexed|NotNull)?|items(Indexed)?|expand)$/;

/** The collection whose members a lambda is called with. */
export function iteratedBy(lambda: Expression): Expression | undefined {
  const call = lambda.parent;
  if (call?.kind !== 'call') return undefined;
  if (lambda.label === 'renderItem') return argumentNamed(call, 'data');
  if (!ITERATES.test(call.name)) return undefined;
  return call.receiver ?? argumentNamed(call, 'items') ?? positionalArguments(call)[0];
}
