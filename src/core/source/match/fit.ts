import { isControl } from '../../screen/node';
import type { Call } from '../syntax/outline';
import type { Hit } from './hits';
import type { ScreenNode } from './screen-nodes';
import type { SourceElement } from './elements';

const DATE = /\d[:/.年月-]\d|\d [A-Z][a-z]{2}|[A-Z][a-z]{2} \d/;
const NUMERIC = /^[^\p{L}]*\d[^\p{L}]*\p{L}{0,3}$/u;
const GROUP = /Card|Box|Row|Column|Surface|Container|View/;

const subjects = new Map<string, 'date' | 'number' | 'name' | 'error' | 'other'>();

/** What an expression seems to hold, by its words. */
function subjectOf(code: string): string {
  let subject = subjects.get(code);
  if (!subject) {
    if (/[dD]ate|[tT]ime|At\b|[dD]uration/.test(code)) subject = 'date';
    else if (
      /count|size|length|toString|total|amount|price|number|value|percent|format/i.test(code)
    )
      subject = 'number';
    else subject = /title|name/i.test(code) ? 'name' : /error/i.test(code) ? 'error' : 'other';
    subjects.set(code, subject);
  }
  return subject;
}

/** The node's view class, where that says more than Compose's and Flutter's plain `View`. */
export function viewOf({ node }: ScreenNode): string | undefined {
  const view = node.rawProperties.className?.split('.').at(-1);
  return view === 'View' || view === 'Button' ? undefined : view;
}

/** Whether a call can have made a node that has no text, from 0 to 1. */
export function kindFit(target: ScreenNode): (call: Call) => number {
  const { widget } = target;
  const view = viewOf(target);
  const control = isControl(target.node);
  if (widget !== 'button' && widget !== 'other') {
    const asControl = !control || widget === 'field' || widget === 'slider' ? 0 : 0.5;
    return (call) => (call.widget === widget ? 1 : call.clickable ? asControl : 0);
  }
  return (call) => {
    if (view && call.name.endsWith(view)) return 1;
    if (control || widget === 'button') return call.clickable ? 1 : 0;
    return call.widget === 'other' && GROUP.test(call.name) ? 0.5 : 0;
  };
}

/** Whether a step can have shown a text that the source does not hold, from 0 to about 2. */
export function textFit(target: ScreenNode): (step: SourceElement) => number {
  const { node, control, rank } = target;
  const view = viewOf(target);
  const text = node.text[0] ?? node.contentDescription[0] ?? '';
  const numeric = NUMERIC.test(text);
  const suits: Record<string, number> = {
    date: DATE.test(text) ? 1.5 : /\d/.test(text) ? 1 : 0.6,
    number: numeric ? 1.3 : 1,
    name: numeric ? 0.6 : 1,
    error: 0.5,
  };

  return (step) => {
    const { call, content, unit } = step;
    if (call.widget !== 'text' && !(view && call.name.endsWith(view))) return 0;
    // Code often replaces the text that a layout starts with.
    const written = unit.file.path.endsWith('.xml') ? 0.4 : 0.15;
    const suited = content?.fixed ? written : (suits[subjectOf(content?.code ?? '')] ?? 1);
    if (!control || !step.control) return suited * (control || step.control ? 0.7 : 1);
    // The third text of a card on the screen is likely the third text of a card in the source.
    return suited * (step.rank - step.control.rank === rank - control.rank ? 1.5 : 0.9);
  };
}

/** How well the element that a hit's line makes agrees with the node that shows its label. */
export function roleFit({ call, unit, how }: Hit, shown: ScreenNode): number {
  // The toolkit itself writes a slider's "38%".
  if (shown.widget === 'slider' || shown.widget === 'progress') {
    return how === 'template' && call?.widget !== shown.widget ? 0.1 : 1;
  }
  // A component that nothing calls is usually a leftover copy.
  const { draws, name } = unit;
  const unused =
    draws && unit.usedBy.length === 0 && !unit.isScreen && /^[A-Z]/.test(name) ? 0.7 : 1;
  if (call?.widget !== 'text' && call?.widget !== 'image') return unused;

  let control: Call | undefined = call;
  while (control && !control.clickable) control = unit.file.outline.calls[control.parent];
  if (shown.control || isControl(shown.node)) return unused * (control ? 1.15 : 0.85);
  // A selected tab is not clickable, and a view may get its listener in code.
  return unused * (control?.widget === 'button' && !shown.parent?.node.selected ? 0.7 : 1);
}
