import { minBy } from '../../lists';
import { isControl } from '../../screen/node';
import { callsOf } from '../index/graph';
import type { Call } from '../syntax/outline';
import type { CallSite, Layouts } from './elements';
import { kindFit, viewOf } from './fit';
import type { LineMatch } from './line-match';
import type { ScreenMatch } from './screen-match';
import type { ScreenNode } from './screen-nodes';

const MAX_CALLERS = 4;

/** The call that makes the container in which a matched line's element lies. */
export function containerOf(
  inner: LineMatch,
  container: ScreenNode,
  screen: ScreenMatch,
  layouts: Layouts,
): CallSite | undefined {
  // A preference or a menu item is its whole row.
  if (!inner.unit.draws || /^(xml|menu)\//.test(inner.unit.name)) return undefined;
  const fit = kindFit(container);
  const is = (call: Call): boolean => fit(call) !== undefined;
  const view = viewOf(container);
  const isPlainGroup = container.widget === 'other' && !isControl(container.node);

  let { unit, call: start, line } = inner;
  for (let level = 0; level < MAX_CALLERS; level++) {
    const { calls } = unit.file.outline;
    for (let call = start; call; call = calls[call.parent]) {
      // The component that was just left is known not to draw it.
      const component =
        (level === 0 || (level === 1 && call !== start)) && layouts.graph.component(call, unit);
      const drawsOne =
        !isPlainGroup && component && layouts.elementsOf(component).some((each) => is(each.call));
      if (isPlainGroup ? call !== inner.call : is(call) || drawsOne) return { unit, call };
    }
    // Views made in code are not nested in their parent's call.
    const before =
      view && callsOf(unit).findLast((call) => call.line <= line && call.name.endsWith(view));
    if (before) return { unit, call: before };

    // A datum that a component declares is not inside that component's callers' controls.
    if (!start && !view) break;
    const { name } = unit;
    const caller = minBy(unit.usedBy, (user) => -screen.presence(user));
    start = caller && callsOf(caller).find((call) => call.name === name);
    if (!caller || !start) break;
    unit = caller;
    line = start.line;
  }
  return undefined;
}
