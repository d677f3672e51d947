import { distinct, minBy, present } from '../lists';
import type { Point, Rect, SemanticsNode } from '../schema/node';
import type { Screen } from '../schema/screen';
import { areaOf, centreOf, contains, distance, overlapArea, sameRect } from '../screen/geometry';
import { rankMatches, type Ranked } from './candidates';
import { explain, type ScreenExplanation } from './explanation';
import { explanationText } from './explanation-text';
import { FITTED_WEIGHTS } from './match/features';
import type { ProjectIndex } from './index/link';
import { descendantsOf, type ScreenNode } from './match/screen-nodes';
import { LineMatcher, type LineMatch } from './match/line-matches';
import { ScreenMatch } from './match/screen-match';
import { ownerOf } from './ownership';
import { Layouts } from './match/elements';

/** What was pointed at. Without a node it is an area. */
export interface Pointed {
  node?: SemanticsNode;
  bounds: Rect;
  /** Set when the reviewer clicked here, and did not move the pin to another element. */
  tap?: Point;
}

const SYSTEM_BAR = /^android:id\/(status|navigation)BarBackground$/;

/** Finds the source of any element of one screen. The screen is matched once. */
export class Locator {
  readonly match: ScreenMatch;
  readonly layouts: Layouts;
  readonly explanation: ScreenExplanation;
  readonly #leads: LineMatcher;
  readonly #screenPackage?: string;
  readonly #owners = new Map<string | undefined, ReturnType<typeof ownerOf>>();

  constructor(
    readonly index: ProjectIndex,
    screen: Pick<Screen, 'roots' | 'app' | 'activityName'>,
    sessionPackage?: string,
    weights = FITTED_WEIGHTS,
  ) {
    this.#screenPackage = screen.app?.packageName ?? sessionPackage;
    // A dump may start with the status bar or a keyboard, and is then named after that.
    const packages = screen.roots.map(
      ({ mergedNodes }) => mergedNodes[0]?.rawProperties.packageName,
    );
    const behind = packages.find((name) => name && this.#ownerOf(name) === 'project');
    const packageName = (this.#ownerOf() === 'system' && behind) || this.#screenPackage;
    this.match = new ScreenMatch(index, screen.roots, {
      packageName,
      activityName: screen.activityName,
      weights,
      isSystem: (name) => this.#ownerOf(name) === 'system',
    });
    const isOwn = this.#ownerOf(packageName) === 'project';
    this.explanation = explain(this.match, isOwn ? undefined : packageName);
    this.layouts = new Layouts(index.graph);
    this.#leads = new LineMatcher(this.match, this.layouts);
  }

  leads({ node, bounds, tap }: Pointed): LineMatch[] {
    const { packageName, resourceId = '' } = node?.rawProperties ?? {};
    if (this.#ownerOf(packageName) === 'system' || SYSTEM_BAR.test(resourceId)) return [];
    if (!node) return this.#areaLeads(bounds);
    const focus = this.#focusOf(node, tap);
    return focus ? this.#leads.of(focus) : [];
  }

  /** The best few lines, each with the lead that it rests on. */
  rank(pointed: Pointed): Ranked[] {
    const { node } = pointed;
    const ranked = rankMatches(this.leads(pointed), this.match, node === undefined);
    const packageName = node?.rawProperties.packageName;
    const isOwn = this.#ownerOf(packageName) === 'project';
    const caution = explanationText(
      isOwn ? this.explanation : explain(this.match, packageName ?? this.#screenPackage),
    );
    if (!caution) return ranked;
    return ranked.map((each, rank) => {
      const confidence = isOwn && each.candidate.confidence !== 'LOW' ? 'MEDIUM' : 'LOW';
      return {
        ...each,
        candidate: {
          ...each.candidate,
          confidence,
          caution: rank === 0 ? caution : each.candidate.caution,
        },
      };
    });
  }

  /** A keyboard or a system bar can be in the same dump as the app. */
  #ownerOf(name = this.#screenPackage): ReturnType<typeof ownerOf> {
    const owner = this.#owners.get(name) ?? ownerOf(name, this.index.files);
    this.#owners.set(name, owner);
    return owner;
  }

  /** A click on a button's label means the line of that label. One beside it means the button's. */
  #focusOf(
    { composeNodeId, rootIndex }: SemanticsNode,
    tap: Point | undefined,
  ): ScreenNode | undefined {
    const selected = this.match.shown.find(
      ({ node }) => node.composeNodeId === composeNodeId && node.rootIndex === rootIndex,
    );
    // Flutter's `Semantics` gives the label to a wrapper of the control's own size.
    const { parent } = selected ?? {};
    const isBare = selected?.labels.length === 0 && selected.children.length === 0;
    if (
      isBare &&
      parent?.labels.some(({ channel }) => channel !== 'tag') &&
      sameRect(parent.node.boundsInWindow, selected.node.boundsInWindow)
    )
      return parent;
    if (!selected || !tap || selected.widget === 'field') return selected;
    const parts = descendantsOf(selected).filter(
      ({ labels, node }) => labels.length > 0 || node.text.length > 0,
    );
    // A glyph of an icon font has no label. Alone in a button, it stands for that button.
    const under = parts.filter(
      ({ labels, node }) =>
        (labels.length > 0 || parts.length > 2) && contains(node.boundsInWindow, tap),
    );
    return minBy(under, ({ node }) => areaOf(node.boundsInWindow)) ?? selected;
  }

  /** An area stands for the labelled elements that it covers most, or else the nearest. */
  #areaLeads(bounds: Rect): LineMatch[] {
    const centre = centreOf(bounds);
    const elements = this.match.shown
      .filter(({ labels, node }) => labels.length > 0 && areaOf(node.boundsInWindow) > 0)
      .map((shown) => {
        const box = shown.node.boundsInWindow;
        const covered = overlapArea(box, bounds) ** 2 / (areaOf(box) * areaOf(bounds));
        return { shown, covered, away: distance(centreOf(box), centre) };
      })
      .sort((a, b) => b.covered - a.covered || a.away - b.away);
    const firsts = elements.slice(0, 4).map(({ shown }) => this.#leads.of(shown)[0]);
    const lines = new Map(
      present(firsts)
        .toReversed()
        .map((lead) => [lead.call ?? lead, lead]),
    );
    const ordered = distinct(present(firsts).map((lead) => lines.get(lead.call ?? lead) ?? lead));
    const top = ordered[0]?.score ?? 0;
    return ordered.map((lead, rank) => ({
      ...lead,
      score: Math.min(lead.score, top * 0.8 ** rank),
    }));
  }
}
