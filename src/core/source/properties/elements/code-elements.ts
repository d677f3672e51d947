import { argumentNamed, nodesOf, pathOf, type Expression } from '../../syntax/expression';
import { isDeclaration, resultsOf } from '../values/declarations';
import type { Evaluator } from '../values/evaluator';
import { iteratedBy } from '../values/library-calls';
import { fileOf } from '../values/parsed-files';
import { frameFor, valueAt, type Value } from '../values/value';
import { callSettings, widgetThemeSettings } from './call-settings';
import { bodyOf, elementName, isData, styledBy } from './components';
import { cssSettings } from './css';
import { once, type Axis, type Element, type Setting } from './element';
import { axisOf, roleOf } from './roles';

/** Arguments that hold no element. A dialog that a click opens is not inside the button. */
export const NO_ELEMENTS =
  /^(on[A-Z]\w*|modifier|\w*[sS]tyle|\w*[cC]olors?|\w*[pP]adding|margin|shape|\w*[bB]order\w*|side|key|ref|duration|constraints|alignment|\w*[cC]ontroller|physics|gridDelegate|elevation|\w*Arrangement|\w*Options|validator|text|value|data|painter|model|source|\w+Spec|enter|exit|properties)$/;
const ROW_BUILDER = /^(itemBuilder|renderItem|itemContent)$/;
const MAX_DEPTH = 30;
const MAX_READ = 600;

/** Where in its parent an expression lies. */
interface Position {
  parent?: Element;
  slot?: string;
  repeats?: boolean;
  branches: Expression[];
  depth: number;
  /** The expressions that were read for this parent. Variables may refer to each other in a ring. */
  seen: Expression[];
}

/** Lays out Compose, Flutter and React Native code as the elements that it draws. */
export class CodeElements {
  constructor(readonly evaluator: Evaluator) {}

  /** What a function or any other code draws, when its caller is not known. */
  rootFor(node: Expression): Element {
    const root: Element = {
      name: node.name,
      node,
      role: 'group',
      isComponent: true,
      settings: () => [],
      children: once(() =>
        this.#read(valueAt(node), { parent: root, branches: [], depth: 0, seen: [] }),
      ),
    };
    return root;
  }

  #read(value: Value, outer: Position): Element[] {
    if (outer.depth > MAX_DEPTH || outer.seen.push(value.node) > MAX_READ) return [];
    const position = { ...outer, depth: outer.depth + 1 };
    const { node, frame } = value;
    const within = (nodes: Expression[], more?: Partial<Position>): Element[] =>
      nodes.flatMap((each) => this.#read(valueAt(each, frame), { ...position, ...more }));
    switch (node.kind) {
      case 'function':
      case 'block':
        return within(drawnBy(node));
      case 'loop':
        return within(node.children, { repeats: true });
      case 'list':
        return within(node.children);
      case 'operation':
        if (node.name === '&&' && this.evaluator.isRuledOut(value)) return [];
        return /^(return|\.\.\.|\?:|\?\?|\|\||&&|\+)$/.test(node.name)
          ? within(node.name === '&&' ? node.children.slice(1) : node.children)
          : [];
      case 'choice': {
        const open = this.evaluator.branchesOf(value);
        return open.flatMap((branch) =>
          within([branch], { branches: [...outer.branches, branch] }),
        );
      }
      case 'name':
        return this.evaluator.withKnownCalls(() => this.#named(value, position));
      case 'call':
        return this.evaluator.withKnownCalls(() => this.#called(value, position));
      default:
        return [];
    }
  }

  /** A slot that is handed on, or a variable that holds elements. */
  #named(value: Value, position: Position): Element[] {
    const { node, frame } = value;
    if (
      /^[A-Z]/.test(pathOf(node)) ||
      (node.receiver && !/^(widget|props|this)$/.test(node.receiver.name))
    )
      return [];
    const next = this.evaluator
      .next(value)
      .filter((each) => each.trail.at(-1)?.kind !== 'caller' && !position.seen.includes(each.node));
    const drawn = next.flatMap((each) => this.#read(valueAt(each.node, each.frame), position));
    const scope = next[0]?.node.kind === 'list' && !node.receiver && next[0].node.parent?.parent;
    if (!scope || !scope.parent) return drawn;
    const added = nodesOf(scope).filter(
      ({ name, receiver }) => /^(add|addAll|push)$/.test(name) && receiver?.name === node.name,
    );
    const items = added.flatMap(({ children }) => children);
    return [...drawn, ...items.flatMap((item) => this.#read(valueAt(item, frame), position))];
  }

  #called(call: Value, position: Position): Element[] {
    const { node, frame } = call;
    const name = elementName(node);
    if (name) return isData(node, this.evaluator) ? [] : [this.#element(call, name, position)];
    // A method of a model or a service draws nothing, and its file need not be read.
    const isForeign =
      /^(?!this|widget|props)[a-z]/.test(node.receiver?.name ?? '') &&
      !/^(invoke|call)$/.test(node.name);
    const [callee] = (isForeign ? [] : this.evaluator.calleesOf(call)).filter(
      (each) => each.node.kind === 'function',
    );
    if (callee && !frameFor(callee.node, frame)) {
      const called = { callee: callee.node, call, outer: callee.frame };
      if (!callee.node.name) return this.#read(valueAt(callee.node, called), position);
      if (buildsElements(callee.node)) return [this.#element(call, node.name, position)];
    }
    // `items(rows) { }`, `rows.map(…).toList()`, `title?.let { }`, `Text('a').animate()`.
    const repeats = (part: Expression): boolean =>
      node.name === 'generate' || node.name === 'repeat' || iteratedBy(part) !== undefined;
    const lambdas = node.children.filter(
      ({ kind, label }) => kind === 'function' && !NO_ELEMENTS.test(label ?? ''),
    );
    return [...(node.receiver?.kind === 'call' ? [node.receiver] : []), ...lambdas].flatMap(
      (part) =>
        this.#read(valueAt(part, frame), {
          ...position,
          repeats: position.repeats || (part.kind === 'function' && repeats(part)),
        }),
    );
  }

  #element(call: Value, name: string, { parent, slot, repeats, branches }: Position): Element {
    const { node } = call;
    const { evaluator } = this;
    const body = once(() => bodyOf(call, this.evaluator));
    const styled = once(() => styledBy(node, this.evaluator));
    const hasContent = node.children.some(({ label }) =>
      /^(child|decoration|color)$/.test(label ?? ''),
    );
    const isSpacer =
      /^(SizedBox|Container)$/.test(name) && !hasContent && fileOf(node).language === 'dart';
    const role = isSpacer ? 'spacer' : roleOf(name);
    const settings = once((): Setting[] => [
      ...callSettings(call, role, this.evaluator),
      ...(body() ? [] : widgetThemeSettings(call, name, role, this.evaluator)),
      ...(styled() ? cssSettings(styled() ?? node, role) : []),
    ]);
    const element: Element = {
      name,
      node,
      parent,
      slot,
      repeats,
      branches,
      get isComponent() {
        return body() !== undefined;
      },
      get role() {
        return body() && role !== 'spacer' ? 'group' : role;
      },
      get axis() {
        return body()
          ? undefined
          : this.role === 'text'
            ? undefined
            : axisFor(call, name, evaluator);
      },
      settings,
      children: once(() => {
        const inside = { parent: element, branches: [], depth: 0, seen: [] };
        const drawn = body();
        return drawn ? this.#read(drawn, inside) : this.#slotsOf(call, inside);
      }),
    };
    return element;
  }

  #slotsOf({ node, frame }: Value, inside: Position): Element[] {
    const isText =
      roleOf(elementName(node) ?? '') === 'text' || roleOf(elementName(node) ?? '') === 'icon';
    return node.children.flatMap((child) => {
      const { label = '' } = child;
      const isContent = label
        ? !NO_ELEMENTS.test(label)
        : !isText || fileOf(node).language === 'script';
      if (!isContent || /^[mM]odifier\b/.test(pathOf(child))) return [];
      // Flutter's `InputDecoration` holds icons, and its other decorations hold none.
      if (label === 'decoration')
        return child.name === 'InputDecoration' ? this.#slotsOf(valueAt(child, frame), inside) : [];
      return this.#read(valueAt(child, frame), {
        ...inside,
        slot: child.label,
        repeats: ROW_BUILDER.test(label),
      });
    });
  }
}

/** In Compose every call draws. In Flutter and React Native only what is returned does. */
function drawnBy(body: Expression): Expression[] {
  if (fileOf(body).language === 'kotlin')
    return body.children.filter((node) => !isDeclaration(node));
  const draws = body.children.filter(
    ({ kind, name }) => /^(choice|block|loop)$/.test(kind) || name === 'return',
  );
  return draws.length > 0 ? draws : resultsOf(body);
}

function buildsElements(callee: Expression): boolean {
  if (fileOf(callee).language !== 'kotlin') return true;
  return Boolean(
    callee.modifiers?.includes('Composable') || callee.receiver?.name.endsWith('Scope'),
  );
}

function axisFor(call: Value, name: string, evaluator: Evaluator): Axis | undefined {
  const { node, frame } = call;
  if (argumentNamed(node, 'scrollDirection')?.name === 'horizontal') return 'row';
  if (fileOf(node).language !== 'script')
    return axisOf(name) ?? (roleOf(name) === 'button' ? 'row' : undefined);
  const styles = node.children.filter(({ label }) =>
    /^(style|contentContainerStyle|className)$/.test(label ?? ''),
  );
  const parts = styles.flatMap((style) => (style.kind === 'list' ? style.children : [style]));
  const fields = parts
    .flatMap((part) => evaluator.follow(valueAt(part, frame)))
    .flatMap((end) => [end.node, ...end.node.children]);
  const isRow = fields.some(
    ({ label, name: text }) =>
      (label === 'flexDirection' && text.startsWith('row')) || text.includes('flex-row'),
  );
  return isRow || node.children.some((child) => (child.label ?? child.name) === 'horizontal')
    ? 'row'
    : 'column';
}
