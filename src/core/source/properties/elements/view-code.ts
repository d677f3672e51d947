import { enclosing, isWithin, nodesOf, type Expression } from '../../syntax/expression';
import { viewKey } from '../../syntax/outline';
import { append } from '../../index/graph';
import type { Evaluator } from '../values/evaluator';
import type { ParsedFile } from '../values/parsed-files';
import { resourceOf } from '../values/resources';
import { valueAt } from '../values/value';
import { ALL_SIDES, type Role, type Setting } from './element';
import { settingNamed } from './facets';
import { drawableSettings } from './layout-settings';
import { annotatedIds, implicitReceiver, viewKeysOf, type ViewKey } from './view-references';

/** `view.setTextSize(12)` or `view.textSize = 12f`. */
export interface Statement {
  /** As an attribute would be called: `textSize`. */
  label: string;
  node: Expression;
  values: Expression[];
  /** It is the branch for this view in a listener that serves several. */
  isCase?: boolean;
}

const SETTER = /^(?:set|update|add)([A-Z]\w*)$/;
/** Setters whose name differs from the attribute's. */
const LABELS: Record<string, string> = {
  margins: 'margin',
  load: 'src',
  into: 'src',
  onClickListener: 'onClick',
  paddingRelative: 'padding',
  cornerRadii: 'cornerRadius',
};

const byFile = new WeakMap<ParsedFile, Map<ViewKey, Statement[]>>();

function statementAt(node: Expression): (Statement & { subject?: Expression }) | undefined {
  const { kind, name, receiver, children } = node;
  if (kind === 'assignment' && receiver?.kind === 'name')
    return {
      label: receiver.name,
      node,
      values: children,
      subject: receiver.receiver ?? implicitReceiver(node),
    };
  if (kind !== 'call') return undefined;
  // Glide's and Picasso's `load(url).into(view)`.
  if (name === 'into' && receiver)
    return { label: name, node, values: [receiver], subject: children[0] };
  const capital = SETTER.exec(name)?.[1];
  const label = capital
    ? capital.charAt(0).toLowerCase() + capital.slice(1)
    : name === 'load'
      ? name
      : '';
  return label
    ? { label, node, values: children, subject: receiver ?? implicitReceiver(node) }
    : undefined;
}

/** `case R.id.save:`, `R.id.save ->` and `if (id == R.id.save)` are what a click on that id does. */
function handlerIds({ condition }: Expression): string[] {
  const tests = condition?.kind === 'list' || condition?.name === '==' ? condition.children : [];
  return tests.flatMap((test) => {
    const resource = resourceOf(test);
    return resource?.type === 'id' ? [viewKey(resource.name)] : [];
  });
}

/** The id that an app's own `setClick(R.id.bold, …)` is given. */
function clickedIds({ kind, name, children: [first, second] }: Expression): string[] {
  const resource = kind === 'call' && first && second && /click/i.test(name) && resourceOf(first);
  return resource && resource.type === 'id' ? [viewKey(resource.name)] : [];
}

/** Everything that a file's code sets on each view. */
export function statementsOn(key: ViewKey, file: ParsedFile): Statement[] {
  let statements = byFile.get(file);
  if (!statements) {
    byFile.set(file, (statements = new Map()));
    for (const node of file.nodes) {
      const statement = statementAt(node);
      for (const each of new Set(statement?.subject ? viewKeysOf(statement.subject) : []))
        if (statement) append(statements, each, statement);
      for (const id of node.kind === 'function' ? annotatedIds(node) : clickedIds(node))
        append(statements, id, { label: 'onClick', node, values: [node] });
      for (const id of handlerIds(node))
        append(statements, id, {
          label: 'onClick',
          node: node.condition?.children[0] ?? node,
          values: [node],
          isCase: true,
        });
    }
  }
  return statements.get(key) ?? [];
}

/** `new LayoutParams(width, height)`, and what is then set on it. */
export function layoutParameterSettings(
  given: Expression,
  file: ParsedFile,
  evaluator: Evaluator,
): Setting[] {
  return viewKeysOf(given).flatMap((made) => {
    if (typeof made === 'string') return [];
    const [width, height] = made.children;
    return [
      ...(width && height ? settingNamed('width', valueAt(width), 'group') : []),
      ...(height ? settingNamed('height', valueAt(height), 'group') : []),
      ...codeSettings(made, [file], 'group', evaluator),
    ];
  });
}

function settingsOf(
  { label, node, values }: Statement,
  file: ParsedFile,
  role: Role,
  evaluator: Evaluator,
): Setting[] {
  const last = values.at(-1);
  if (!last) return [];
  if (label === 'layoutParams') return layoutParameterSettings(last, file, evaluator);
  const named = LABELS[label] ?? label.replace(/^(top|bottom|left|right)Margin$/, 'margin$1');
  const sided = values.length === 4 && /^(padding|margin)$/.test(named);
  const value = valueAt(sided ? { ...node, receiver: undefined } : last);
  const settings = settingNamed(named, value, role, node);
  // Their order is left, top, right, bottom.
  const sides = [2, 0, 3, 1]
    .filter((_, at) => values[at]?.name !== '0')
    .flatMap((at) => ALL_SIDES[at] ?? []);
  if (sided) return settings.map((setting) => ({ ...setting, sides }));
  // A class that listens to all of its views says nothing here about this one.
  if (last.name === 'this' || last.name === 'null')
    return settings.map((setting) => ({ ...setting, doubt: 0.6 }));
  if (!/^background(Resource|Drawable)?$/.test(label)) return settings;
  const made = viewKeysOf(last).filter((key) => typeof key !== 'string');
  const drawn = [
    ...made.flatMap((key) => codeSettings(key, [file], 'group', evaluator)),
    ...drawableSettings(value, evaluator).filter(({ facet }) => facet !== 'background'),
  ];
  return [...drawn, ...settings];
}

/** What code sets on a view, the likeliest statement of each kind first. */
export function codeSettings(
  key: ViewKey,
  files: ParsedFile[],
  role: Role,
  evaluator: Evaluator,
): Setting[] {
  const { project } = evaluator;
  return files.flatMap((file, rank) =>
    statementsOn(key, file).flatMap((statement) => {
      const around = enclosing(statement.node);
      const branch = [statement.node, ...around].find(({ parent }) => parent?.kind === 'choice');
      const shown = branch && project.anchorIn(branch) >= 0.8;
      // Code that runs only in some states, or only in answer to an event, may not have run yet.
      const waits = around.some(
        ({ kind, name, parent }) =>
          kind === 'function' &&
          /Listener$|^on(?!Create|Bind|View|Resume|Start)/.test(name || (parent?.name ?? '')),
      );
      // A branch that gives the view a text which is not on screen was not taken.
      const isOther = statementsOn(key, file).some(
        ({ label, node }) =>
          branch && label === 'text' && isWithin(node, branch) && nodesOf(node).some(resourceOf),
      );
      const inBranch = shown ? -0.1 : isOther ? 0.3 : branch ? 0.15 : 0;
      const doubt = rank * 0.02 + (statement.isCase ? 0 : inBranch + (waits ? 0.2 : 0));
      return settingsOf(statement, file, role, evaluator).map((setting) => ({
        ...setting,
        doubt: setting.doubt + doubt,
      }));
    }),
  );
}
