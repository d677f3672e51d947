import { isControl } from '../../screen/node';
import { containerOf } from './containers';
import type { Layouts } from './elements';
import { scoreOf } from './features';
import { CLEAR_FIT } from './hits';
import { isDrawn, merged, withFeatures, type LineMatch } from './line-match';
import type { ScreenMatch } from './screen-match';
import { descendantsOf, type ScreenNode } from './screen-nodes';
import { Slots } from './slots';
import { information, telling } from './text-fit';
import { viewParts } from './view-parts';

export { isDrawn, type LineMatch };

const MAX_OWN = 30;
const MAX_INNER_LABELS = 4;
const MAX_PER_INNER_LABEL = 3;
/** A text of up to this many letters may be in the source by chance. */
const SHORT_TEXT = 6;
/** An initial or a small number is in many sources by chance. */
const ONE_LETTER = 1;

/** Every line that may have made a node. */
export class LineMatcher {
  readonly #slots: Slots;
  readonly #found = new Map<ScreenNode, LineMatch[]>();

  constructor(
    readonly screen: ScreenMatch,
    readonly layouts: Layouts,
  ) {
    this.#slots = new Slots(screen, layouts);
  }

  /** Best first. */
  of(shown: ScreenNode): LineMatch[] {
    let matches = this.#found.get(shown);
    if (!matches) {
      const own = this.#byLabel(shown);
      const hasText = shown.labels.some(({ channel }) => channel !== 'tag');
      const inner = hasText && own.length > 0 ? [] : this.#byContent(shown, own);
      const all = [
        ...this.#atCallers([...own, ...inner]),
        ...viewParts(shown, this.screen).map((match) => this.#besideLayout(match, own)),
        ...(this.#isSettled(inner.filter(({ basis }) => basis === 'control'))
          ? []
          : this.#byPosition(shown, own)),
      ];
      matches = merged(all, this.screen.weights);
      this.#found.set(shown, matches);
    }
    return matches;
  }

  /** Whether no position, however good, could come near one of these. */
  #isSettled(matches: LineMatch[]): boolean {
    const perfect = scoreOf({ position: true }, this.screen.weights);
    return matches.some(({ score }) => score > 2 * perfect);
  }

  /** A tag inside a shared component marks every use of it. The call that gives the text is this one. */
  #atCallers(matches: LineMatch[]): LineMatch[] {
    const tagged = matches.filter(({ basis, hits: [hit] }) => basis === 'label' && hit?.byTag);
    return matches.map((match) => {
      const { call, unit, hits, score } = match;
      const component =
        call && hits[0]?.byTag === false && this.layouts.graph.component(call, unit);
      const inside = tagged.find((each) => each.unit === component);
      if (!inside) return match;
      const moreEvidence = Math.log1p(inside.score / score);
      return withFeatures(match, { moreEvidence, idAndText: true }, this.screen.weights);
    });
  }

  #byLabel(shown: ScreenNode): LineMatch[] {
    const matches = this.screen
      .hitsOf(shown)
      .slice(0, MAX_OWN)
      .map(({ hit, context, score, support }): LineMatch => {
        const { unit, call, mention } = hit;
        const features = { ...hit.features, ...context };
        return {
          unit,
          line: mention.line,
          call,
          features,
          score,
          basis: 'label',
          hits: [hit],
          support,
        };
      });
    const isInCode = ({ unit }: LineMatch): boolean => !unit.file.path.endsWith('.xml');
    return matches.map((match) => (isInCode(match) ? this.#besideLayout(match, matches) : match));
  }

  /** The layout's element is the line of a view that has one. The code that fills it comes after. */
  #besideLayout(match: LineMatch, own: LineMatch[]): LineMatch {
    const { weights, noSource } = this.screen;
    const declared = own.find(({ features }) => features.viewId)?.score;
    return declared
      ? withFeatures(match, { layoutHasView: declared / (declared + noSource) }, weights)
      : match;
  }

  #byPosition(shown: ScreenNode, own: LineMatch[]): LineMatch[] {
    const { weights } = this.screen;
    if (this.#isSettled(own.slice(0, 1).filter((best) => isDrawn(best, this.layouts)))) return [];
    // A datum may be declared in many places, and is shown by one call whichever it came from. So
    // that call gains what the rival declarations take from each other.
    const rivals = own.filter(({ unit, call }) => !unit.draws || !call).slice(1, 4);
    const taken = rivals.reduce((sum, { score }) => sum + score, 0);
    // A long text that the source holds word for word is no coincidence, wherever it stands.
    const literal = own.find(
      ({ hits: [hit], features }) =>
        hit?.how === 'exact' && hit.quality > CLEAR_FIT && !hit.byTag && !features.rowWithoutUse,
    );
    const length = literal ? information(shown.labels.at(-1)?.text ?? '') : 0;
    const common = {
      position: true,
      inWebView: shown.inWebView,
      rivalData: Math.log1p(taken / scoreOf({ position: true }, weights)),
      writtenElsewhere: Math.log(Math.max(1, length / SHORT_TEXT)),
      drawnElsewhere: literal && length > ONE_LETTER && isDrawn(literal, this.layouts),
    };
    return this.#slots
      .of(shown)
      .map(({ site: { unit, call }, drawnBy, features, support }) =>
        withFeatures(
          { unit, call, drawnBy, line: call.line, features, basis: 'position', hits: [], support },
          { ...common, ...this.screen.featuresOfFile(unit.file.path) },
          weights,
        ),
      );
  }

  /** A container is found through the labels in it. */
  #byContent(shown: ScreenNode, own: LineMatch[]): LineMatch[] {
    const { weights } = this.screen;
    const hasId = own.some(({ features }) => features.viewId || features.testTag);
    const labelled = descendantsOf(shown).filter(({ labels }) => labels.length > 0);
    // The labels of a button inside a row lead to that button.
    const direct = labelled.filter(
      ({ control, node }) => !isControl(node) && (control === shown || control === shown.control),
    );
    return (direct.length > 0 ? direct : labelled).slice(0, MAX_INNER_LABELS).flatMap((inner) => {
      const byLabel = this.#byLabel(inner);
      const text = inner.labels.map((label) => label.text).join('');
      const more = {
        container: !hasId,
        containerWithId: hasId,
        containerLabel: Math.log(Math.min(1, 2 * telling(text))),
      };
      return merged([...byLabel, ...this.#byPosition(inner, byLabel)], weights)
        .slice(0, MAX_PER_INNER_LABEL)
        .map((match) => {
          const { unit, call } = containerOf(match, shown, this.screen, this.layouts) ?? match;
          const line = call && call !== match.call ? call.line : match.line;
          const basis =
            match.basis === 'position'
              ? 'position'
              : isControl(shown.node) && shown.widget !== 'list'
                ? 'control'
                : 'group';
          return withFeatures({ ...match, unit, call, line, basis }, more, weights);
        });
    });
  }
}
