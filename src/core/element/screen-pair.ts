import { distinct, present } from '../lists';
import type { Screen } from '../schema/screen';
import { sizeOf } from '../screen/geometry';
import { canvasSize } from '../screen/screen';
import type { LayoutElement } from './layout-elements';
import { IndexedScreen } from './indexed-screen';
import { isTranslated } from './translation';
import { likeness } from './wording';

type IndexName = 'byId' | 'byLabel' | 'byName' | 'byTerm' | 'byIdTerm';

/** A smaller difference in the height of labels comes from a restyling, not from the display. */
const OTHER_DISPLAY = 1.25;

/** The two screens, and what can be said of them before anything is matched. */
export class ScreenPair {
  readonly before: IndexedScreen;
  readonly after: IndexedScreen;
  /** Pixels after for each pixel before. */
  readonly scale: number;
  /** The same for text, which also follows the display's density and the font size. */
  readonly zoom: number;
  /** From 0 to 1: how far ids survived. An obfuscator renames them in every build. */
  readonly idTrust: number;
  /** The two are in different languages, so another label says nothing. */
  readonly translated: boolean;

  constructor(before: Screen, after: Screen) {
    const merged = [...before.roots, ...after.roots].some(
      (root) => root.unmergedNodes.length === 0 && root.mergedNodes.length > 0,
    );
    this.before = new IndexedScreen(before, merged);
    this.after = new IndexedScreen(after, merged);

    const namesakes = this.before.elements.flatMap((element): [LayoutElement, LayoutElement][] => {
      const [label = ''] = element.labels;
      const [other] = this.after.byLabel.get(label);
      return other && this.count('byLabel', label) === 1 ? [[element, other]] : [];
    });
    this.translated = isTranslated(this.before.regions, this.after.regions);
    this.idTrust = idTrust(namesakes, this.before, this.after);
    const display = displayScale(before, after);
    this.zoom = labelScale(namesakes) ?? display ?? 1;
    // A bare dump does not give the size of its screen.
    this.scale = display ?? (Math.max(this.zoom, 1 / this.zoom) > OTHER_DISPLAY ? this.zoom : 1);
  }

  /** How many elements have this key, on the screen that has more of them. */
  count(index: IndexName, key: string): number {
    return Math.max(this.before[index].get(key).length, this.after[index].get(key).length);
  }

  /** Whether the two have an id that nothing else has. */
  ownId(a: LayoutElement, b: LayoutElement): boolean {
    return a.id === b.id && this.count('byId', a.id) === 1;
  }

  sameName(a: LayoutElement, b: LayoutElement): boolean {
    return a.name !== '' && (a.name === b.name || a.labels.some((each) => b.labels.includes(each)));
  }

  /** Whether the two have a name that nothing else has. */
  ownName(a: LayoutElement, b: LayoutElement): boolean {
    if (a.figure || b.figure) return false;
    if (a.labels.some((label) => b.labels.includes(label) && this.count('byLabel', label) === 1))
      return true;
    if (!a.name || a.name !== b.name) return false;
    if (a.labels.length + b.labels.length === 0 && this.count('byName', a.name) === 1) return true;
    return a.name.split('\n').some((label) => this.count('byLabel', label) === 1);
  }

  nameLikeness(a: LayoutElement, b: LayoutElement): number {
    return likeness(a.terms, b.terms, (term) => 1 / (this.count('byTerm', term) || 1));
  }

  idLikeness(a: LayoutElement, b: LayoutElement): number {
    return likeness(a.idTerms, b.idTerms, (term) => this.count('byIdTerm', term) ** -0.5);
  }
}

/** The lower of two shares: of namesakes that kept their id, and of the ids that are still used. */
function idTrust(
  namesakes: [LayoutElement, LayoutElement][],
  before: IndexedScreen,
  after: IndexedScreen,
): number {
  const tagged = namesakes.filter(([a, b]) => a.node.testTag && b.node.testTag);
  const kept = tagged.filter(([a, b]) => a.id === b.id).length;
  const [ours = [], theirs = []] = [before, after].map(({ elements }) =>
    distinct(present(elements.map((element) => element.node.testTag))),
  );
  const used = ours.filter((id) => after.byId.get(id).length > 0).length;
  const fewer = Math.min(ours.length, theirs.length);
  // A redesign may well replace half of them, and a few ids prove nothing.
  return Math.min(1, (2 * kept + 2) / (tagged.length + 2), (2 * used + 2) / (fewer + 2));
}

function displayScale(...screens: Screen[]): number | undefined {
  const [before, after] = screens.map((screen) => {
    const { width, height } = canvasSize(screen);
    return (screen.screenshot?.width ?? screen.widthPx) && Math.min(width, height);
  });
  return before && after ? after / before : undefined;
}

function labelScale(namesakes: [LayoutElement, LayoutElement][]): number | undefined {
  const ratios = namesakes.map(([a, b]) => sizeOf(b.box).height / sizeOf(a.box).height);
  return ratios.sort((a, b) => a - b)[ratios.length >> 1];
}
