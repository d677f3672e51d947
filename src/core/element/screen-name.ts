import { minBy, present } from '../lists';
import type { Screen } from '../schema/screen';
import { firstText, labelsOf } from '../screen/node';
import { isNamed, MAX_TITLE } from '../screen/screen';
import { collapseSpace, shorten } from '../text';
import { IndexedScreen } from './indexed-screen';
import { showsText, type LayoutElement } from './layout-elements';
import { heightOf, isButtonLabel } from './regions';
import { hasWords } from './wording';

function textOf(element: LayoutElement | undefined): string | undefined {
  const text = element && firstText(labelsOf(element.node));
  return text && shorten(collapseSpace(text), MAX_TITLE);
}

/** The title, or else the selected tab. Then the heading below, which tells two records apart. */
function titlesOf(screen: Screen): string[] {
  const merged = screen.roots.some(({ unmergedNodes }) => unmergedNodes.length === 0);
  const indexed = new IndexedScreen(screen, merged);
  const { title, tabs, body } = indexed.regions;
  const tab = tabs
    .flatMap(({ index, end }) => indexed.elements.slice(index, end))
    .find((each) => each.labels.some(hasWords));
  const texts = body.filter(
    (each) => each !== title && showsText(each) && hasWords(each.name) && !isButtonLabel(each),
  );
  const heading = minBy(
    texts.filter(({ name }) => name.length <= MAX_TITLE),
    (each) => -heightOf(each),
  );
  return present([title ?? tab, heading].map(textOf));
}

/**
 * Names a screen by its title, unless a person or a file has named it. Typed and covered text is
 * not in the tree, so it is in no name.
 * @param others the review's screens, from whose names this one differs
 */
export function withTitle(screen: Screen, others: Screen[] = []): Screen {
  if (isNamed(screen)) return screen;
  const [first = screen.displayName, heading] = titlesOf(screen);
  const taken = new Set(
    others
      .filter(({ screenId, purpose }) => screenId !== screen.screenId && !purpose)
      .map(({ displayName }) => displayName),
  );
  const twin = others.some(({ contentSignature }) => contentSignature === screen.contentSignature);
  let title = taken.has(first) && heading && !twin ? `${first}: ${heading}` : first;
  for (let count = 2; taken.has(title); count++) title = `${first} (${count})`;
  return { ...screen, displayName: title, title };
}
