import type { Point, Rect, SemanticsNode } from '../../schema/node';
import type { LineMatch } from '../match/line-match';
import type { ScreenMatch } from '../match/screen-match';
import type { ScreenNode } from '../match/screen-nodes';
import { enclosing, isWithin, type Expression } from '../syntax/expression';
import { CodeElements } from './elements/code-elements';
import { elementsIn, lineageOf, settingsFor, type Element } from './elements/element';
import { ViewElements } from './elements/view-elements';
import { implicitReceiver } from './elements/view-references';
import { endsWithin } from './values/describe';
import type { Evaluator } from './values/evaluator';
import { calledAs, callsOf } from './values/parameters';
import { fileOf, type ParsedFile } from './values/parsed-files';

/** What finds the lines of a screen's elements. */
export interface ScreenSource {
  match: ScreenMatch;
  leads(pointed: { node?: SemanticsNode; bounds: Rect; tap?: Point }): LineMatch[];
}

export interface Placed {
  element: Element;
  /** The call that was matched, which may be a component around the element. */
  matched: Element;
  /** The element was reached from the best line, and is not one of several. */
  sure: boolean;
}

const MAX_LEADS = 5;
const MAX_CALLERS = 4;
const MAX_SEARCHED = 600;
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

/** Ties the lines that were found for a screen's node to an element of the laid-out source. */
export class Placing {
  readonly #code: CodeElements;
  readonly #views: ViewElements;
  readonly #calls = new Map<Expression, Element | undefined>();
  readonly #roots = new Map<Expression, Element>();

  constructor(
    readonly evaluator: Evaluator,
    readonly source: ScreenSource,
  ) {
    this.#code = new CodeElements(evaluator);
    this.#views = new ViewElements(evaluator);
  }

  leadsOf({ node }: ScreenNode): LineMatch[] {
    return this.source.leads({ node, bounds: node.boundsInWindow });
  }

  /** @param near an element of the same screen, in whose tree to look first */
  place(shown: ScreenNode | undefined, leads: LineMatch[], near?: Element): Placed | undefined {
    const { files } = this.evaluator.project;
    const best = leads.slice(0, MAX_LEADS);
    // A view with an id is in a layout, even if the code that gives its text was matched best.
    const byId = best.find(
      ({ unit, hits }) => unit.file.path.endsWith('.xml') && hits.some(({ byTag }) => byTag),
    );
    const lines =
      best[0]?.hits
        .filter(({ byTag }) => !byTag)
        .map(({ unit, mention }) => ({ path: unit.file.path, line: mention.line })) ?? [];
    const labelled = shown?.labels.some(({ channel }) => channel !== 'tag') ?? false;
    const writes = (element: Element): boolean => labelled && this.#writes(element, lines);
    const nearby = near && lines.length > 0 && this.#searchAround(near, writes);
    if (nearby) return { element: nearby, matched: nearby, sure: false };

    for (const lead of byId ? [byId, ...best] : best) {
      const file = files.get(lead.unit.file.path);
      const matched = file && this.#elementOf(lead, file);
      const sure = lead === best[0] || lead === byId;
      if (matched && (!labelled || file.language === 'xml'))
        return { element: matched, matched, sure };
      const writer = (
        matched
          ? elementsIn(matched, 120)
          : file && lead === best[0]
            ? this.#usersOfDatum(lead, file)
            : []
      ).findLast(writes);
      const element = writer ?? (matched && this.#likeliestIn(matched, shown));
      if (element)
        return {
          element,
          matched: matched ?? element,
          sure: sure && (element === matched || element === writer),
        };
    }
    return undefined;
  }

  /** Whether an element's text or description comes from one of these lines. */
  #writes(element: Element, lines: { path: string; line: number }[]): boolean {
    if (element.isComponent || lines.length === 0) return false;
    return settingsFor(element, 'wording')
      .flatMap(({ value }) => endsWithin(value, this.evaluator.follow))
      .flatMap(({ node, trail }) => [node, ...trail.map((step) => step.node)])
      .some((node) =>
        lines.some(({ path, line }) => node.line === line && fileOf(node).path === path),
      );
  }

  #searchAround(near: Element, test: (element: Element) => boolean): Element | undefined {
    for (const around of lineageOf(near).slice(0, 12)) {
      const found = elementsIn(around, 150).find(test);
      if (found) return found;
    }
    return undefined;
  }

  #likeliestIn(matched: Element, shown: ScreenNode | undefined): Element {
    const role = shown?.widget === 'image' ? 'icon' : shown?.widget === 'field' ? 'field' : 'text';
    return (
      (matched.isComponent && elementsIn(matched).find((each) => each.role === role)) || matched
    );
  }

  /** The elements of the code that may show a text which is declared as data. */
  #usersOfDatum({ unit, line }: LineMatch, file: ParsedFile): Element[] {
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
    const users = [...unit.usedBy, ...unit.family].filter(({ draws }) => draws);
    const others = users
      .sort((a, b) => project.screen.presence(b) - project.screen.presence(a))
      .slice(0, 2)
      .flatMap(
        (user) =>
          project.files
            .get(user.file.path)
            ?.nodes.find(
              (node) =>
                node.kind === 'function' && node.line <= user.line && user.line <= node.endLine,
            ) ?? [],
      );
    const bodies = own?.kind === 'function' && unit.draws ? [own] : others;
    return bodies.flatMap((body) => elementsIn(this.#hostOf(body, 0), 300));
  }

  #elementOf({ call, line }: LineMatch, file: ParsedFile): Element | undefined {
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
    let element = body && findCall(this.#hostOf(body, depth), call);
    for (const start of lambdas) {
      const value = start.kind === 'variable' ? start.children[0] : start;
      if (value && /^_?[A-Z]|^_?build/.test(call.receiver?.name ?? call.name))
        element ??= findCall(this.#code.rootFor(value), call);
    }
    this.#calls.set(call, element);
    return element;
  }
}

/** Elements that hold the call in their own code are searched first. */
function findCall(root: Element, call: Expression): Element | undefined {
  const later: Element[] = [];
  const pending = [root];
  for (let searched = 0; searched < MAX_SEARCHED; searched++) {
    const each = pending.pop() ?? later.shift();
    if (!each || each.node === call) return each;
    const children = each.children();
    const holders = children.filter(({ node }) => isWithin(call, node));
    const isWrapper = each !== root && holders.length === 0;
    pending.push(
      ...(isWrapper &&
      lineageOf(each).some(({ node }) => node !== root.node && isWithin(call, node))
        ? children.toReversed()
        : holders),
    );
    later.push(
      ...children.filter(
        (child) =>
          !pending.includes(child) &&
          (!child.isComponent || child.node === call || child.node.children.length > 0),
      ),
    );
  }
  return undefined;
}
