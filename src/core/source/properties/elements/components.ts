import { isWithin, pathOf, type Expression } from '../../syntax/expression';
import { declarationsOf } from '../values/declarations';
import type { Evaluator } from '../values/evaluator';
import { classMadeBy } from '../values/members';
import { fileOf } from '../values/parsed-files';
import { valueAt, type Frame, type Value } from '../values/value';
import { roleOf } from './roles';

const NOT_AN_ELEMENT =
  /Effect$|^(BackHandler|Offset|Size|Color|Duration|Intent|Pair|Triple|Date\w*|Log|Math|Navigator|Theme|MediaQuery|Provider|Colors|Icons|Object|Array|String|List|Iterable)$/;

/** Dart names its constructors: `Image.asset(`, `ListView.builder(`. */
export function elementName(call: Expression): string | undefined {
  const named =
    fileOf(call).language === 'dart' &&
    call.receiver?.kind === 'name' &&
    !call.receiver.receiver &&
    /^[a-z]/.test(call.name) &&
    call.name !== 'of';
  const name = named ? (call.receiver?.name ?? '') : call.name;
  return /^_?[A-Z]/.test(name) && !NOT_AN_ELEMENT.test(name) ? name : undefined;
}

function isRecursive(callee: Expression, frame: Frame | undefined): boolean {
  for (let each = frame; each; each = each.call.frame)
    if (each.callee === callee && isWithin(each.call.node, callee)) return true;
  return false;
}

/** Whether a call makes an instance of one of the project's classes that is no widget. */
export function isData(call: Expression, evaluator: Evaluator): boolean {
  // An app may have a class of its own named `Card`, `Tab` or `Image`.
  const hasContent = call.children.some(({ label, kind }) =>
    label ? /^(modifier|child)$/.test(label) : kind === 'function',
  );
  if (hasContent && roleOf(call.name) !== 'group') return false;
  const { language } = fileOf(call);
  const draws = evaluator.project.index.graph.named(call.name).some((unit) => unit.draws);
  const made = language !== 'script' && !draws && classMadeBy(call, evaluator.project);
  return made
    ? language === 'kotlin' || made.type === undefined || /^(Equatable|_\$.*)$/.test(made.type)
    : false;
}

/** The code that the project's own component runs, with this call's arguments. */
export function bodyOf(call: Value, evaluator: Evaluator): Value | undefined {
  const { project } = evaluator;
  const isDart = fileOf(call.node).language === 'dart';
  const made = isDart && elementName(call.node) && classMadeBy(call.node, project);
  const callee = made ? valueAt(made) : evaluator.calleesOf(call)[0];
  if (!callee || isRecursive(callee.node, call.frame)) return undefined;
  const frame = { callee: callee.node, call, outer: callee.frame };
  if (callee.node.kind === 'function') return valueAt(callee.node, frame);
  const state = fileOf(callee.node).nodes.find(
    ({ kind, receiver }) => kind === 'class' && receiver?.type === callee.node.name,
  );
  const draws = [callee.node, ...(state ? [state] : [])]
    .flatMap(({ children }) => children)
    .find(({ name }) => name === 'build' || name === 'render');
  return draws && valueAt(draws.kind === 'variable' ? (draws.children[0] ?? draws) : draws, frame);
}

/** The template of `` const Title = styled.Text`…` ``, which is read as the statement after it. */
export function styledBy(call: Expression, evaluator: Evaluator): Expression | undefined {
  if (fileOf(call).language !== 'script') return undefined;
  const [declared] = declarationsOf(call.name, call, evaluator.project);
  const [made] = declared?.children ?? [];
  if (!declared || !made || !pathOf(made).startsWith('styled')) return undefined;
  const siblings = declared.parent?.children ?? [];
  const next = siblings[siblings.indexOf(declared) + 1];
  return next?.kind === 'text' ? next : undefined;
}
