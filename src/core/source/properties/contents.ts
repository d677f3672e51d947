import { minBy } from '../../lists';
import { nodesOf } from '../syntax/expression';
import {
  canShowTogether,
  elementsIn,
  lineageOf,
  settingsFor,
  type Element,
} from './elements/element';
import { actsOnTap } from './placing';
import type { Request } from './request/request';
import { words } from './request/words';
import { namesOf, wrappersOf } from './surroundings';
import type { Target } from './target';

const FIRST_LINE = words(
  'titles?|head(ing|line)s?|names?|first line',
  '(?<![副小])标题|タイトル|제목',
);
const SECOND_LINE = words(
  'sub(title|text|heading|line)s?|descriptions?|captions?|second(ary)?|summary|(grey|gray|small) (text|line|print)',
  '副标题|说明|描述|小字|説明|サブ|설명',
);
const TRAILING = /trailing|on the right|the (chevron|arrow)/;
const MAX_CLIMB = 5;

/** The words in names such as `releaseDate` and `tv_price`. */
export function wordsIn(names: string): string[] {
  const spaced = names.replace(/([a-z])([A-Z])/g, '$1 $2').toLowerCase();
  return spaced
    .split(/[^a-z]+/)
    .filter((word) => word.length > 3 && !/^(text|view|layout|icon|this|with)$/.test(word));
}

function isIcon(element: Element): boolean {
  if (element.isComponent) return false;
  if (element.role === 'icon' || element.name === 'ImageButton') return true;
  const isWidget = ({ kind, name }: { kind: string; name: string }): boolean =>
    kind === 'call' && /Icon$|^Image/.test(name);
  const names = settingsFor(element, 'icon').some(({ value }) => !isWidget(value.node));
  return names && !elementsIn(element, 12).some(({ role }) => role === 'icon');
}

function isText(element: Element): boolean {
  if (element.isComponent || element.role === 'icon') return false;
  const writes = settingsFor(element, 'wording').some(({ doubt }) => doubt < 1);
  return writes || element.role === 'text' || element.role === 'field';
}

function isLabel(element: Element): boolean {
  return element.role === 'text' && isText(element);
}

/** Which of a row's texts a request names: by its place, by its words, or by a name in its code. */
function namedText(texts: Element[], { text, quoted }: Request): Element | undefined {
  const fit = (element: Element): number => {
    const nodes = settingsFor(element, 'wording').flatMap(({ value }) => nodesOf(value.node));
    const literals = nodes
      .filter(({ kind, name }) => kind === 'text' && name.length > 2)
      .map(({ name }) => name);
    const names = wordsIn(
      [
        namesOf(element),
        ...nodes.map(({ kind, name, parent }) =>
          kind === 'name' && parent?.kind === 'name' ? '' : name,
        ),
      ].join(' '),
    );
    const at = texts.indexOf(element);
    const placed = SECOND_LINE.test(text) ? at === 1 : FIRST_LINE.test(text) && at === 0;
    const isQuoted = literals.some(
      (each) => quoted.includes(each) || text.includes(each.toLowerCase()),
    );
    return (
      3 * Number(isQuoted) +
      2 * Number(names.some((word) => new RegExp(`\\b${word}`).test(text))) +
      Number(placed)
    );
  };
  const best = minBy(texts, (element) => -fit(element));
  return best && fit(best) > 0 ? best : undefined;
}

/** The text that is meant: under the pointer, or else the one that the request names, or the first. */
export function textOf(
  { leaf, inner, box, isMerged }: Target,
  request: Request,
): Element | undefined {
  if (leaf && !isMerged && isText(leaf)) return leaf;
  const top = isMerged
    ? (lineageOf(box).find((each) => elementsIn(each).filter(isText).length > 1) ?? box)
    : box;
  const texts = elementsIn(top).filter(isText);
  const shown = [leaf, inner].find((each) => each && isText(each));
  const unnamed = leaf && !isIcon(leaf) && leaf.children().length === 0 ? leaf : undefined;
  return (
    namedText(texts, request) ??
    shown ??
    texts.find(({ role }) => role === 'text') ??
    texts[0] ??
    unnamed
  );
}

/** The icon that is meant: under the pointer, or else the one at that end of the selection, or beside it. */
export function iconOf(
  { leaf, box, across, isControl, isMerged }: Target,
  { text }: Request,
): Element | undefined {
  if (leaf && isIcon(leaf)) return leaf;
  const path = lineageOf(box);
  // A button beside the element has its own icon, and so has another row with a label.
  const isOwn = (icon: Element, around: Element): boolean => {
    const lineage = lineageOf(icon);
    const apart = lineage.slice(0, lineage.indexOf(around)).filter((each) => !path.includes(each));
    const branch = apart.at(-1);
    if (around === box || !branch || lineage.includes(box)) return true;
    return !apart.some(actsOnTap) && (branch === icon || !elementsIn(branch, 20).some(isLabel));
  };
  // In a card with several lines, each line's own icon is nearer than the card's first.
  const line = leaf && !isMerged ? lineageOf(leaf).find(({ axis }) => axis === 'row') : undefined;
  const isInBox = line && line !== box && lineageOf(line).includes(box);
  const leading = isInBox && !TRAILING.test(text) ? line.children()[0] : undefined;
  const beside = leading && elementsIn(leading, 4).find(isIcon);
  if (beside) return beside;
  for (const around of lineageOf(box).slice(0, MAX_CLIMB)) {
    // An icon above or below a label is not its own, unless their group is small.
    const isLarge =
      around.role === 'screen' || (around.axis !== 'row' && around.children().length > 4);
    if (around !== box && isLarge) break;
    const icons = elementsIn(around, 60).filter((each) => isIcon(each) && isOwn(each, around));
    const [first] = icons;
    if (first) {
      const together = (each: Element): boolean => canShowTogether(each, first);
      const isLast = across > 0.75 || TRAILING.test(text);
      return (around === box && isLast && icons.findLast(together)) || first;
    }
    if (isControl && !wrappersOf(box).includes(around.parent ?? around)) break;
  }
  return undefined;
}
