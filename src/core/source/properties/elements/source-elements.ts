import { distinct } from '../../../lists';
import type { LineMatch } from '../../match/line-match';
import { enclosing, isWithin, type Expression } from '../../syntax/expression';
import { isDeclaration } from '../values/declarations';
import type { Evaluator } from '../values/evaluator';
import { calledAs, callsOf } from '../values/parameters';
import { fileOf, nodesNamed, type ParsedFile } from '../values/parsed-files';
import { CodeElements, NO_ELEMENTS } from './code-elements';
import { elementsIn, type Element } from './element';
import { ViewElements } from './view-elements';
import { implicitReceiver } from './view-references';

const MAX_CALLERS = 4;
const MAX_READERS = 4;
const MAX_SEARCHED = 150;
const WHOLE_SCREEN = /(Screen|Page|Activity|Route)$/;

export function isViewCode({ language, source }: ParsedFile): boolean {
  return (
    language === 'java' || (language === 'kotlin' && !/@Composable|setContent \{/.test(source))
  );
}

/** The function, or the Flutter or React class, whose call draws a node. */
function componentAround(node: Expression): Expression | undefined {
  const around = enclosing(node);
  const named = around.find(
    (each) =>
      each.kind === 'function' && calledAs(each) && !/^(handle|on)[A-Z]/.test(calledAs(each)),
  );
  return named ?? around.findLast(({ kind }) => kind === 'function' || kind === 'variable');
}

/** Gives the element that a line makes, within the components that call it on this screen. */
export class SourceElements {
  readonly #code: CodeElements;
  readonly #views: ViewElements;
  readonly #calls = new Map<Expression, Element | undefined>();
  readonly #roots = new Map<Expression, Element>();

  constructor(readonly evaluator: Evaluator) {
    this.#code = new CodeElements(evaluator);
    this.#views = new ViewElements(evaluator);
  }

  /** The elements of the code that may show a text which is declared as data. */
  usersOfDatum({ unit, line }: LineMatch, file: ParsedFile): Element[] {
    const { project } = this.evaluator;
    if (isViewCode(file)) {
      const made = [file, ...project.filesOf(unit.usedBy).slice(0, 2)].flatMap(
        ({ nodes }) => nodes,
      );
      return made
        .filter(
          ({ kind, name }) => kind === 'call' && /^[A-Z]\w*(View|Button|Text)$|^Button$/.test(name),
        )
        .map((node) => this.#views.inCode(node));
    }
    const written = file.nodes.findLast((node) => node.line === line);
    const own = written && componentAround(written);
    const holder =
      written &&
      enclosing(written).findLast(({ kind }) => kind === 'variable' || kind === 'function');
    const names = [holder?.name, holder?.parent?.name].flatMap((name) => name || []);
    const readers = (): Expression[] =>
      [file, ...(unit.usedBy.length > 0 ? project.filesOf(unit.usedBy) : project.importing(file))]
        .flatMap((each) => names.flatMap((name) => nodesNamed(each, name)))
        .flatMap((use) => (isDeclaration(use) ? [] : (componentAround(use) ?? [])))
        .filter((body) => body.kind === 'function' && body !== holder);
    const bodies =
      own?.kind === 'function' && unit.draws ? [own] : distinct(readers()).slice(0, MAX_READERS);
    return [
      ...(written && unit.draws ? this.#takersOf(written, file) : []),
      ...bodies.flatMap((body) => elementsIn(this.#hostOf(body, 0), 300)),
    ];
  }

  /** The elements of the components that are handed a local list, as in `<TabBar tabs={tabs} />`. */
  #takersOf(datum: Expression, file: ParsedFile): Element[] {
    const list = enclosing(datum).find(({ kind }) => kind === 'variable');
    const calls = nodesNamed(file, list?.name ?? '').flatMap(({ kind, parent }) =>
      kind === 'name' && parent?.kind === 'call' && /^_?[A-Z]/.test(parent.name) ? parent : [],
    );
    return calls.slice(0, MAX_READERS).flatMap((call) => {
      const element = this.#placeCall(call, 0);
      return element ? elementsIn(element) : [];
    });
  }

  elementOf({ call, line }: LineMatch, file: ParsedFile): Element | undefined {
    const calls = file.nodes.filter(({ kind }) => kind === 'call');
    const isIt = ({ name, receiver }: Expression): boolean =>
      name.split('.').at(-1) === call?.name || receiver?.name === call?.name;
    const onLine = calls.filter((node) => node.line === call?.line);
    const named = onLine.find(isIt);
    if (file.language === 'xml') {
      const node = named ?? calls.findLast((each) => each.line <= line);
      return node && this.#views.inLayout(node);
    }
    if (isViewCode(file)) return this.#viewAt(named, line, file);
    const around = calls.filter(
      (node) => node.line <= line && line <= node.endLine && /^_?[a-zA-Z]/.test(node.name),
    );
    const written = named ?? around.at(-1);
    // `InputDecoration(labelText: …)` and `TextSpan(…)` are parts of the element around them.
    const outer = written
      ? enclosing(written)
          .filter(({ kind }) => kind === 'call')
          .slice(0, named ? 1 : 3)
      : [];
    for (const node of written ? [written, ...outer] : []) {
      const element = this.#placeCall(node, 0);
      if (element) return element;
    }
    return undefined;
  }

  #viewAt(made: Expression | undefined, line: number, file: ParsedFile): Element | undefined {
    const onLine = file.nodes.filter((node) => node.line === line);
    const subjects = onLine.flatMap((node) => {
      if (node.kind === 'assignment')
        return node.receiver?.receiver ?? implicitReceiver(node) ?? [];
      if (node.kind !== 'call') return [];
      return /^set[A-Z]/.test(node.name)
        ? (node.receiver ?? implicitReceiver(node) ?? [])
        : node.receiver
          ? []
          : node;
    });
    const views = [...(made ? [made] : []), ...subjects].flatMap((each) =>
      this.#views.madeBy(each),
    );
    return views.find(({ name, role }) => role !== 'group' || /(View|Layout|Group)$/.test(name));
  }

  /** The element that a function's call is, if its caller on this screen is known, or else a root. */
  #hostOf(body: Expression, depth: number): Element {
    const owner = /^(build|render)$/.test(body.name) ? body.parent : undefined;
    const widget =
      owner?.receiver?.type &&
      fileOf(body).nodes.find(
        ({ kind, name }) => kind === 'class' && name === owner.receiver?.type,
      );
    const callee = (owner?.type?.endsWith('State') && widget) || owner || body;
    const climbs = depth < MAX_CALLERS && !WHOLE_SCREEN.test(calledAs(callee));
    const {
      calls: [caller],
      sure,
    } = climbs ? callsOf(callee, undefined, this.evaluator.project) : { calls: [], sure: false };
    const host =
      caller && (sure || depth === 0) ? this.#placeCall(caller.node, depth + 1) : undefined;
    if (host?.isComponent) return host;
    const root = this.#roots.get(body) ?? this.#code.rootFor(body);
    this.#roots.set(body, root);
    return root;
  }

  #placeCall(call: Expression, depth: number): Element | undefined {
    if (this.#calls.has(call)) return this.#calls.get(call);
    this.#calls.set(call, undefined);
    const body = componentAround(call);
    // Code that a click or a library runs, such as a dialog's builder, is a tree of its own.
    const lambdas = enclosing(call)
      .filter((each) => each.kind === 'function' || each.kind === 'variable')
      .reverse();
    const isLater = lambdas.some(({ label = '' }) => /^on[A-Z]/.test(label));
    let element = body && !isLater ? findCall(this.#hostOf(body, depth), call) : undefined;
    for (const start of lambdas) {
      const value = start.kind === 'variable' ? start.children[0] : start;
      if (value && /^_?[A-Z]|^_?build/.test(call.receiver?.name ?? call.name))
        element ??= findCall(this.#code.rootFor(value), call);
    }
    this.#calls.set(call, element);
    return element;
  }
}

/** A call lies under the elements that hold it in their code, and then under a wrapper's own elements. */
function findCall(root: Element, call: Expression): Element | undefined {
  const pending = [root];
  for (let searched = 0; searched < MAX_SEARCHED; searched++) {
    const each = pending.pop();
    if (!each) break;
    const children = each.children();
    const found = children.find(({ node }) => node === call);
    if (found) return found;
    const holders = children.filter(({ node }) => isWithin(call, node));
    pending.push(...(holders.length > 0 ? holders : children.filter(mayHoldElements).reverse()));
  }
  return undefined;
}

/** An element that is handed no other is not opened: neither a slot nor a variable leads through it. */
function mayHoldElements({ node }: Element): boolean {
  return node.children.some(({ kind, label = '' }) => kind !== 'text' && !NO_ELEMENTS.test(label));
}
