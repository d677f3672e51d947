import { distinct } from '../../../lists';
import { enclosing, type Expression } from '../../syntax/expression';
import { viewKey } from '../../syntax/outline';
import type { Evaluator } from '../values/evaluator';
import { fileOf, type ParsedFile } from '../values/parsed-files';
import { resourceFiles, resourceOf } from '../values/resources';
import { attributeOf, childElements } from '../values/xml-tree';
import { once, type Axis, type Element, type Role, type Setting } from './element';
import { layoutSettings, widgetStyleSettings } from './layout-settings';
import { axisOf, roleOf } from './roles';
import { codeSettings, layoutParameterSettings, statementsOn } from './view-code';
import { implicitReceiver, viewKeysOf } from './view-references';

/** Code that runs overrides the layout, so a layout's line is a little less surely the one. */
const OVERRIDDEN = 0.1;
const MAX_ID_USERS = 4;
const ON_SCREEN = 0.1;

/** Lays out Android views: those of a layout, and those that code makes. */
export class ViewElements {
  readonly #elements = new Map<Expression, Element>();

  constructor(readonly evaluator: Evaluator) {}

  inLayout(node: Expression): Element {
    const known = this.#elements.get(node);
    if (known) return known;
    const name = node.name.split('.').at(-1) ?? '';
    const isBare = name === 'View' && attributeOf(node, 'id') === undefined;
    const role = isBare ? 'spacer' : roleOf(name);
    const element: Element = {
      name,
      node,
      role,
      axis: layoutAxis(name, attributeOf(node, 'orientation')),
      settings: once(() => this.#layoutSettings(node, role)),
      children: once(() =>
        this.#childNodes(node).map((child) =>
          Object.assign(this.inLayout(child), { parent: element }),
        ),
      ),
    };
    this.#elements.set(node, element);
    // Data binding wraps the root in `<layout>`, which is no view.
    const { parent } = node;
    if (parent?.kind === 'call' && parent.name !== 'layout') element.parent = this.inLayout(parent);
    return element;
  }

  /** @param made the constructor's call */
  inCode(made: Expression): Element {
    const known = this.#elements.get(made);
    if (known) return known;
    const file = fileOf(made);
    const role = made.name === 'View' ? 'spacer' : roleOf(made.name);
    const statements = statementsOn(made, file);
    const added = file.nodes.find(
      ({ name, children: [child] }) =>
        name === 'addView' && child && viewKeysOf(child).includes(made),
    );
    const orientation = statements.find(({ label }) => label === 'orientation')?.values[0]?.name;
    const parameters = added?.children.slice(1).at(-1);
    const element: Element = {
      name: made.name,
      node: made,
      role,
      axis: layoutAxis(made.name, orientation),
      repeats: enclosing(added ?? made).some(
        ({ kind, name }) => kind === 'loop' || name.startsWith('forEach'),
      ),
      settings: once(() => [
        ...codeSettings(made, [file], role, this.evaluator),
        ...(parameters ? layoutParameterSettings(parameters, file, this.evaluator) : []),
      ]),
      children: once(() =>
        statements
          .filter(({ label }) => label === 'view')
          .flatMap(({ values: [child] }) => (child ? this.madeBy(child) : [])),
      ),
    };
    this.#elements.set(made, element);
    const holder = added && (added.receiver ?? implicitReceiver(added));
    element.parent = holder && this.madeBy(holder).find((each) => each !== element);
    return element;
  }

  /** The views made in code that an expression may be. */
  madeBy(node: Expression): Element[] {
    return viewKeysOf(node).flatMap((key) => (typeof key === 'string' ? [] : [this.inCode(key)]));
  }

  #childNodes(node: Expression): Expression[] {
    const layout = node.name === 'include' && node.children.find(({ label }) => label === 'layout');
    const resource = layout && resourceOf(layout);
    if (!resource)
      return childElements(node).filter(({ name }) => !/^(data|requestFocus)$/.test(name));
    return resourceFiles(resource, node, this.evaluator.project).slice(0, 1);
  }

  /** The code that inflates a layout, or a layout that includes it. */
  #codeOf(layout: ParsedFile): ParsedFile[] {
    const { project } = this.evaluator;
    const own = project.index.files.find(({ path }) => path === layout.path);
    const units = new Set(own && project.index.graph.unitsOf(own));
    for (const unit of units)
      if (unit.file.path.endsWith('.xml')) for (const user of unit.usedBy) units.add(user);
    const code = [...units].filter(({ file }) => !file.path.endsWith('.xml'));
    // An adapter often inflates a row that a holder in another file fills.
    const holders = code.flatMap(({ uses }) => uses).filter(({ name }) => /Holder$/.test(name));
    return distinct([...project.filesOf(code), ...project.filesOf(holders)]);
  }

  /** Code that is handed a view need not name its layout. Of an id that several layouts have, only code on screen counts. */
  #codeNaming(id: string): ParsedFile[] {
    const { project } = this.evaluator;
    const users = project.usersOf(`id/${id}`);
    const isShared = project.index.texts.ids(id).length > 1;
    const likely = users.filter((user) => !isShared || project.classPresence(user) > ON_SCREEN);
    return likely.length <= MAX_ID_USERS ? project.filesOf(likely) : [];
  }

  #layoutSettings(node: Expression, role: Role): Setting[] {
    const own = [
      ...layoutSettings(node, role, this.evaluator),
      ...widgetStyleSettings(node, role, this.evaluator),
    ];
    const names = [attributeOf(node, 'id'), attributeOf(node, 'key')].flatMap(
      (name) => name?.split('/').at(-1) ?? [],
    );
    const isRoot = !node.parent?.parent || node.parent.name === 'layout';
    const keys = [...names.map(viewKey), ...(isRoot ? ['root'] : [])];
    const files = keys.length > 0 ? this.#codeOf(fileOf(node)) : [];
    const found = keys.flatMap((key) =>
      codeSettings(key, files, role, this.evaluator).filter(
        ({ facet }) => key !== 'root' || facet === 'action',
      ),
    );
    const [id] = names;
    const elsewhere = id
      ? codeSettings(viewKey(id), this.#codeNaming(id), role, this.evaluator)
      : [];
    const fromCode = [
      ...found,
      ...elsewhere.filter(({ facet }) => !found.some((each) => each.facet === facet)),
    ];
    const overridden = ({ facet }: Setting): boolean =>
      fromCode.some((each) => each.facet === facet);
    return [
      ...fromCode,
      ...own.map((each) => (overridden(each) ? { ...each, doubt: each.doubt + OVERRIDDEN } : each)),
    ];
  }
}

function layoutAxis(name: string, orientation: string | undefined): Axis | undefined {
  if (orientation) return /vertical/i.test(orientation) ? 'column' : 'row';
  return name.startsWith('LinearLayout') ? 'row' : axisOf(name);
}
