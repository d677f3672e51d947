import { ANDROID_STRINGS } from '../index/android-strings';
import { SourceUnit } from '../index/graph';
import type { ProjectIndex } from '../index/link';
import { asRow, isColumn, isTable, referencesTo } from '../index/references';
import { fold, lettersOf } from '../index/spelling';
import { textOf, type Definition, type Use, type Written } from '../index/texts';
import type { Call, Mention } from '../syntax/outline';
import { scoreOf, type Features, type Weights } from './features';
import { likelyReaders, readerFit } from './readers';
import type { Label } from './screen-nodes';
import { information, separatedPieces, spellingFit, templateFit, wordRuns } from './text-fit';
import { useFeatures } from './use-features';

/** A place that could have produced a label. */
export interface Hit {
  unit: SourceUnit;
  mention: Mention;
  call?: Call;
  /** The table row or constant that it goes through. */
  via?: Definition;
  /** It explains an id or a test tag, and not a text. */
  byTag: boolean;
  how: 'exact' | 'template' | 'part';
  /** All that is known of it without the rest of the screen, and the score of that. */
  features: Features;
  score: number;
  /** From 0 to 1: how well the text alone fits. */
  quality: number;
}

export interface HitSources {
  index: ProjectIndex;
  weights: Weights;
  featuresOfFile(path: string): Features;
}

interface TextFit {
  how: Hit['how'];
  features: Features;
  /** It counts only where the code joins it to other pieces. */
  needsJoin?: boolean;
}

const MAX_HITS = 400;
/** A fit from this quality on leaves no doubt about the text. */
export const CLEAR_FIT = 0.8;
/** From this one on, the text counts as shown. */
export const FAIR_FIT = 0.6;
const CONVENTION_TAG = /^(?:comp|screen)[:.]([A-Za-z]\w*)[:.]/;
const EXACT: TextFit = { how: 'exact', features: {} };

/** Collects the hits of one label, the best for each mention. */
class HitFinder {
  readonly hits = new Map<Mention, Hit>();
  readonly #byTag: boolean;

  constructor(
    readonly label: Label,
    readonly sources: HitSources,
  ) {
    this.#byTag = label.channel === 'tag';
  }

  addUse(use: Use, fit: TextFit, more: Features = {}, via?: Definition): void {
    const { unit, mention } = use;
    if (fit.needsJoin && !mention.joined) return;
    const { weights, featuresOfFile } = this.sources;
    const { how } = fit;
    const text = how === 'part' ? { ...fit.features, joinedPiece: mention.joined } : fit.features;
    const features: Features = {
      ...text,
      ...more,
      ...useFeatures(use, this.label),
      ...featuresOfFile(unit.file.path),
    };
    features.joinedWhole = how === 'exact' && mention.joined;
    if (how === 'exact' && !this.#byTag)
      features.textLength = Math.log1p(information(this.label.text));
    const score = scoreOf(features, weights);
    if (score <= (this.hits.get(mention)?.score ?? 0)) return;
    const call = unit.file.outline.calls[mention.call];
    const quality = Math.min(1, scoreOf(text, weights));
    this.hits.set(mention, {
      unit,
      mention,
      call,
      via,
      byTag: this.#byTag,
      how,
      features,
      score,
      quality,
    });
  }

  add(sources: Written[], fit: TextFit): void {
    for (const source of sources) {
      if ('entry' in source) this.#addRow(source, fit);
      else this.#addInPlace(source, fit);
    }
  }

  #addRow(row: Definition, fit: TextFit): void {
    if (this.#byTag && row.entry.kind === 'resource') return;
    const { texts, graph } = this.sources.index;
    const references = referencesTo(row, texts);
    const via = row.file === ANDROID_STRINGS ? undefined : row;
    // Where a locale repeats the default text, the default is the one to edit.
    const translation = row.file.path.includes('/values-');
    for (const { use, doubt } of references)
      this.addUse(use, fit, { translation, ...(doubt && { [doubt]: true }) }, via);

    if (references.length > 0 || !via || fit.how !== 'exact' || translation) return;
    const { line, text, key } = row.entry;
    const declared = { name: key, draws: false, line, parameters: [], uses: [] };
    const unit = new SourceUnit(graph, row.file, declared, -1, []);
    const mention: Mention = { kind: 'text', value: text, line, unit: -1, call: -1, arg: 0 };
    this.addUse({ unit, mention }, fit, { rowWithoutUse: true });
  }

  #addInPlace(source: Use, fit: TextFit): void {
    const { texts } = this.sources.index;
    const row = fit.needsJoin || this.#byTag ? undefined : asRow(source);
    const references = row ? referencesTo(row, texts) : [];
    const inTable = references.length > 0 && isTable(source.unit.file) && !isColumn(source);
    const readers = inTable ? references : likelyReaders(source, references);
    const isRead = readers.length > 0;
    this.addUse(source, fit, { declaresProperty: isRead, rowInCode: inTable });
    for (const { use, doubt } of readers) {
      const features = {
        readsProperty: true,
        propertyReaders: inTable ? 0 : Math.log(readers.length),
        ...readerFit(source, use),
      };
      this.addUse(use, fit, { ...features, ...(doubt && { [doubt]: true }) }, row);
    }
    // An enum's entry may be named where it is shown: `testTag(Tag.AVATAR.value)`.
    const { maker } = source.mention;
    for (const use of maker ? texts.references(maker) : []) {
      if (use.mention.channel && use.mention.qualifier === source.unit.owner) this.addUse(use, fit);
    }
  }

  addSpellings(text: string, fit: TextFit): void {
    const { texts } = this.sources.index;
    for (const source of texts.spelledLike(text)) {
      const spelling = spellingFit(text, textOf(source));
      if (!spelling) continue;
      // A piece is cut out without the punctuation around it.
      if (fit.how === 'part') spelling.otherPunctuation = false;
      const how = fit.how === 'exact' && spelling.emptyHoles ? 'template' : fit.how;
      this.add([source], {
        ...fit,
        how,
        features: { ...fit.features, ...spelling },
      });
    }
  }

  addTemplates(): void {
    const text = fold(this.label.text);
    for (const { template, source } of this.sources.index.texts.templatesWithin(text)) {
      const features = templateFit(template, text);
      if (features) this.add([source], { how: 'template', features });
    }
  }

  /** A label put together from pieces, such as a resource and a value. */
  addPieces(): void {
    const { text } = this.label;
    const pieceOfKnownText = [...this.hits.values()].some(({ quality }) => quality > CLEAR_FIT);
    const separated = separatedPieces(text);
    const whole = lettersOf(text);
    for (const piece of new Set([...separated, ...(pieceOfKnownText ? [] : wordRuns(text))])) {
      if (lettersOf(piece) === whole) continue;
      const writtenShare = Math.log(information(piece) / information(text));
      const features = { piece: true, writtenShare, pieceOfKnownText };
      this.addSpellings(piece, { how: 'part', features, needsJoin: !separated.includes(piece) });
    }
  }

  addTags(): void {
    const { texts, graph } = this.sources.index;
    const { text } = this.label;
    this.add(texts.written(text), EXACT);
    for (const use of texts.ids(text)) this.addUse(use, EXACT);
    if (this.hits.size === 0 && !text.startsWith('android:')) this.addTemplates();
    for (const [mention, { how }] of this.hits)
      if (how !== 'exact' && mention.channel !== 'tag') this.hits.delete(mention);
    // A computed tag still names its composable, by convention.
    const named = this.hits.size === 0 ? CONVENTION_TAG.exec(text)?.[1] : undefined;
    for (const unit of named ? graph.named(named) : []) {
      const { name: value, line, index } = unit;
      const mention: Mention = {
        kind: 'name',
        value,
        channel: 'tag',
        line,
        unit: index,
        call: -1,
        arg: 0,
      };
      this.addUse({ unit, mention }, { how: 'part', features: { piece: true } });
    }
  }
}

/** Every place that could have produced a label, the likeliest first. */
export function hitsFor(label: Label, sources: HitSources): Hit[] {
  const finder = new HitFinder(label, sources);
  if (label.channel === 'tag') finder.addTags();
  else {
    finder.addSpellings(label.text, EXACT);
    finder.addTemplates();
    finder.addPieces();
  }
  const [exact, another] = [...finder.hits.values()].filter(
    ({ how, quality }) => how === 'exact' && quality > CLEAR_FIT,
  );
  if (exact && !another) {
    exact.features.onlyWriter = true;
    exact.score = scoreOf(exact.features, sources.weights);
  }
  return [...finder.hits.values()].sort((a, b) => b.score - a.score).slice(0, MAX_HITS);
}
