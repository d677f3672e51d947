import { expression, pathOf, type Expression } from '../../syntax/expression';
import { ANY } from '../../syntax/outline';
import { isUnlikely, openBranches, truthOf } from './conditions';
import {
  classNamed,
  declarationsOf,
  extensionsNamed,
  isDeclaration,
  isParameter,
  membersOf,
  resultsOf,
  valuesAt,
} from './declarations';
import { handedOn, iteratedBy, runsLambda } from './library-calls';
import { classProps, memberValues, selfOf, type Evaluation } from './members';
import {
  argumentFor,
  calledAs,
  calleeOf,
  callsOf,
  constructorOf,
  defaultOf,
  isJsx,
} from './parameters';
import { fileOf } from './parsed-files';
import type { Project } from './project';
import { resourceOf, resourceValues } from './resources';
import { rowsOf } from './rows';
import { flutterThemes, materialSlot, provided, tokensNamed } from './themes';
import { frameFor, isNull, partOf, stepTo, type Value } from './value';

const MAX_VALUES = 6;
const MAX_DEPTH = 40;
/** Steps for one value. Branches multiply, and code may be recursive. */
const FUEL = 600;
/** Steps for one answer, so that no project can make it run on. */
const TOTAL_STEPS = 60_000;
/** Units, and wrappers' fields, that are read off a value and are never a project's own. */
const UNITS = /^(dp|sp|px|em)$/;

/** Follows a value through names, parameters, members, calls and branches to where it is written. */
export class Evaluator implements Evaluation {
  #depth = 0;
  #fuel = FUEL;
  #steps = 0;
  #seeksCallers = true;

  constructor(readonly project: Project) {}

  /** Never empty: what cannot be followed further is its own end. The likeliest comes first. */
  follow = (value: Value): Value[] => {
    if (this.#depth === 0) this.#fuel = FUEL;
    if (this.#depth > MAX_DEPTH || this.#fuel-- <= 0) return [value];
    this.#depth++;
    const ends = this.next(value).slice(0, MAX_VALUES).flatMap(this.follow);
    this.#depth--;
    return ends.length > 0 ? ends.slice(0, MAX_VALUES) : [value];
  };

  /** Runs `work` on the calls that are known. To seek a function's other callers means reading more files. */
  withKnownCalls<T>(work: () => T): T {
    const before = this.#seeksCallers;
    this.#seeksCallers = false;
    const result = work();
    this.#seeksCallers = before;
    return result;
  }

  /** One step. */
  next(value: Value): Value[] {
    if (++this.#steps > TOTAL_STEPS) return [];
    const { node } = value;
    const resource = resourceOf(node);
    if (resource) return resourceValues(resource, value, this.project);
    const parts = (nodes: Expression[]): Value[] => nodes.map((part) => partOf(value, part));
    if (node.kind === 'name')
      return node.receiver ? this.#member(value, node.receiver) : this.#name(value);
    if (node.kind === 'call') return this.#result(value);
    if (node.kind === 'choice') {
      const [only, ...others] = this.branchesOf(value);
      const isDecided = only && others.length === 0 && node.children.length > 1;
      return isDecided
        ? [stepTo(value, { node: only, kind: 'branch' }, value.frame)]
        : parts(only ? [only, ...others] : []);
    }
    if (node.kind === 'block' && node.parent) return parts(this.#resultsOf(value));
    if (node.kind !== 'operation') return [];
    if (node.name === '[]') return this.#indexed(value);
    if (node.name === '&&' && this.isRuledOut(value)) return [];
    if (node.name === '&&' || node.name === 'return') return parts(node.children.slice(-1));
    if (!/^(\?:|\?\?|\|\|)$/.test(node.name)) return [];
    const [given, fallback] = parts(node.children);
    const ends = given ? this.follow(given).filter((end) => !isNull(end.node)) : [];
    const certain = ends.length > 0 && ends.every(({ trail }) => trail.at(-1)?.kind === 'argument');
    return certain || !fallback ? ends : [...ends, fallback];
  }

  /** The branches that may be on screen, the likeliest first. */
  branchesOf(choice: Value): Expression[] {
    const fit = (branch: Expression): number =>
      this.project.anchorIn(branch) - Number(isUnlikely(branch, this.project.screen));
    return this.withKnownCalls(() => openBranches(choice, this.follow)).sort(
      (a, b) => fit(b) - fit(a),
    );
  }

  /** Whether this call's arguments make the `a` of `a && b` false. */
  isRuledOut(both: Value): boolean {
    const tests = both.node.children.slice(0, -1).map((test) => partOf(both, test));
    return this.withKnownCalls(() => tests.some((test) => truthOf(test, this.follow) === false));
  }

  /** The project's function or lambda that a call runs, each with the frame that it was written in. */
  calleesOf(call: Value): Value[] {
    const { node } = call;
    const named = /^(invoke|call)$/.test(node.name) && node.receiver;
    const callee = named || { ...node, kind: 'name' as const, children: [] };
    const found = this.follow({ ...call, node: callee, trail: [] });
    const given = node.children.flatMap(({ label }) => label ?? []);
    // Of overloads, the one that has every named argument.
    const fits = ({ node: { parameters = [] } }: Value): number =>
      Number(given.every((label) => parameters.some(({ name }) => name === label))) +
      Number(parameters.length === node.children.length) / 2;
    const functions = found.filter(
      (each) => each.node.kind === 'function' || each.node.kind === 'class',
    );
    return functions.sort((a, b) => fits(b) - fits(a));
  }

  valuesOf(declaration: Expression, from: Value): Value[] {
    if (declaration.kind === 'function' && !declaration.name && from.node.name === 'it')
      return this.#lambdaParameter(declaration, undefined, from);
    if (declaration.kind !== 'variable') return [partOf(from, declaration)];
    if (isParameter(declaration)) return this.#parameter(declaration, from);
    const owner = declaration.parent;
    const instance =
      owner?.kind === 'class' && declaration.children.length === 0 ? owner : undefined;
    // Dart's `this.name` in a constructor.
    const made = instance && (frameFor(instance, from.frame)?.call.node ?? instance);
    const parameter =
      made &&
      constructorOf(instance, made)?.parameters?.find(({ name }) => name === declaration.name);
    if (parameter) return this.#parameter(parameter, from);

    const shared = owner?.kind === 'class' || !owner?.parent;
    const name = shared ? declaration.name : undefined;
    return valuesAt(from.node, declaration).map((node) =>
      stepTo(from, { node, kind: 'definition', name }, from.frame),
    );
  }

  #resultsOf(body: Value): Expression[] {
    return resultsOf(body.node, (choice) => this.branchesOf(partOf(body, choice)));
  }

  #name(value: Value): Value[] {
    const { node } = value;
    if (/^(null|true|false|undefined|this|super)$/.test(node.name)) return [];
    return declarationsOf(node.name, node, this.project).flatMap((found) =>
      isDeclaration(found) || node.name === 'it'
        ? this.valuesOf(found, value)
        : [partOf(value, found)],
    );
  }

  #parameter(parameter: Expression, from: Value): Value[] {
    const callee = calleeOf(parameter);
    if (!this.#seeksCallers && calledAs(callee) && !frameFor(callee, from.frame)) return [];
    const { calls, sure } = callsOf(callee, from.frame, this.project);
    if (calls.length === 0)
      return [...this.#lambdaParameter(callee, parameter, from), ...defaultOf(parameter, from)];
    return calls.flatMap((call) => {
      const node = argumentFor(parameter, call.node);
      const kind = sure ? 'argument' : 'caller';
      const whole = node && stepTo(from, { node, kind }, call.frame);
      const picks =
        whole && parameter.label && parameter.label !== '...' ? parameter.label : undefined;
      const given = whole && picks ? this.#pick(whole, picks) : whole ? [whole] : [];
      if (given.length > 0) return given;
      if (parameter.children.length > 0) return defaultOf(parameter, from);
      const missing = { ...expression('name', 'null', parameter.line), parent: parameter };
      return sure && call.node.kind === 'call' ? [partOf(from, missing)] : [];
    });
  }

  #pick(owner: Value, name: string): Value[] {
    return this.follow(owner).flatMap((end) => memberValues(end, name, this));
  }

  /** The parameter of a loop, or of a lambda that a library calls. */
  #lambdaParameter(lambda: Expression, parameter: Expression | undefined, from: Value): Value[] {
    const call = lambda.parent;
    if (call?.receiver && /^(let|also|takeIf)$/.test(call.name))
      return [partOf(from, call.receiver)];
    const collection = lambda.kind === 'loop' ? lambda.receiver : iteratedBy(lambda);
    if (!collection) return [];
    const all = lambda.parameters ?? [];
    const own = call?.name.endsWith('Indexed') ? all.slice(1) : all;
    const position = parameter ? own.indexOf(parameter) : 0;
    const destructures =
      own.length > 1 && (fileOf(lambda).language === 'kotlin' || lambda.kind === 'loop');
    if (position < 0 || (position > 0 && !destructures)) return [];
    const rows = rowsOf(partOf(from, collection), this.follow, this.project);
    const field = destructures ? `${position}` : lambda.label ? undefined : parameter?.label;
    return field ? rows.flatMap((row) => this.#pick(row, field)) : rows;
  }

  #member(value: Value, receiver: Expression): Value[] {
    const { node } = value;
    const { project } = this;
    if (UNITS.test(node.name)) return [];
    const self = selfOf(receiver, project);
    if (self && node.name === 'props') return classProps(value, self);
    if (self)
      return membersOf(self, node.name, project).flatMap((each) => this.valuesOf(each, value));
    const themed = materialSlot(value, project);
    if (themed.length > 0) return themed;
    const owner = partOf(value, receiver);
    if (node.name === 'current') return [...provided(owner, project), ...this.next(owner)];

    const owners = this.follow(owner);
    const members = owners.flatMap((end) => memberValues(end, node.name, this));
    if (members.length > 0) return members;
    if (node.name === 'value') return owners.filter((end) => end.node !== receiver);
    const extended = extensionsNamed(node.name, node, project).flatMap((each) =>
      this.valuesOf(each, value),
    );
    if (extended.length > 0) return extended;
    const typed = owners.flatMap((end) => this.#ofType(end, value));
    return typed.length > 0 ? typed : tokensNamed(value, project);
  }

  /** A member of an object that is known only by its type, as Flutter's `extension<Tokens>()`. */
  #ofType({ node }: Value, value: Value): Value[] {
    const declared =
      node.kind === 'name' && !node.receiver && declarationsOf(node.name, node, this.project)[0];
    const type = declared ? declared.type : node.name === 'extension' ? node.type : undefined;
    const owner = type && classNamed(type, node, this.project);
    const members = owner ? membersOf(owner, value.node.name, this.project) : [];
    return members.flatMap((member) => this.valuesOf(member, { ...value, frame: undefined }));
  }

  #indexed(value: Value): Value[] {
    const [collection, key] = value.node.children;
    if (!collection) return [];
    const owner = partOf(value, collection);
    const keys = key
      ? this.follow(partOf(value, key)).filter(({ node }) => node.kind === 'text')
      : [];
    return this.follow(owner).flatMap((end) => {
      if (end.node.kind !== 'record')
        return rowsOf({ ...end, trail: value.trail }, this.follow, this.project);
      const labels =
        keys.length > 0
          ? keys.map((each) => this.#filledIn(each))
          : end.node.children.slice(0, 2).map(({ label }) => label);
      return labels.flatMap((label) => memberValues(end, label ?? '', this));
    });
  }

  /** A computed key, as in ``styles[`${size}Text`]``. */
  #filledIn(key: Value): string {
    const holes = key.node.children.map((hole) => this.follow(partOf(key, hole))[0]?.node.name);
    return key.node.name.replaceAll(ANY, () => holes.shift() ?? '');
  }

  #result(call: Value): Value[] {
    const { node } = call;
    if (fileOf(node).language === 'xml' || isJsx(node)) return [];
    if (pathOf(node) === 'Theme.of') return flutterThemes(call, this.project);
    const handed = handedOn(node);
    if (handed?.kind === 'function' && runsLambda(node))
      return this.#resultsOf(partOf(call, handed)).map((result) => partOf(call, result));
    if (handed) return [partOf(call, handed)];
    // An extension such as `Modifier.card()` or `16.scaled()` adds to its receiver, and is no value alone.
    const [callee] = this.calleesOf(call).filter(
      (each) => each.node.kind === 'function' && !each.node.receiver,
    );
    if (!callee || frameFor(callee.node, call.frame)) return [];
    const frame = { callee: callee.node, call: { ...call, trail: [] }, outer: callee.frame };
    const results = this.#resultsOf({ ...callee, frame });
    // `dp(8)` and `scale(spacing.md)` only convert their number.
    const [given] = node.children.slice(-1).map((each) => partOf(call, each));
    const computes = results.some((each) => each.kind === 'operation' || each.children.length > 0);
    if (given && computes && this.follow(given).every((end) => end.node.kind === 'number'))
      return [given];
    const kind = results.length < resultsOf(callee.node).length ? 'branch' : 'definition';
    return results
      .slice(0, kind === 'branch' ? 1 : undefined)
      .map((result) => stepTo(call, { node: result, kind }, frame));
  }
}
