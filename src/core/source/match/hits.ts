import type { SourceUnit } from '../index/graph';
import type { ProjectIndex } from '../index/link';
import {
  fold,
  textOf,
  type Definition,
  type Template,
  type Use,
  type Written,
} from '../index/texts';
import { referencesTo } from '../index/references';
import type { Call, Mention } from '../syntax/outline';
import type { Label } from './screen-nodes';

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
  /** How well the text fits, times how likely the place is to show it, before any context. */
  weight: number;
  quality: number;
}

const MAX_HITS = 400;
const CONVENTION_TAG = /^(?:comp|screen)[:.]([A-Za-z]\w*)[:.]/;
const SEPARATORS = /\n|[:：,，]\s*|\s[·•|/–—-]\s|\s*[()（）]\s*/;

/** How much a text tells. An ideograph tells about as much as a short word, and a digit little. */
export function information(text: string): number {
  let total = 0;
  for (let at = 0; at < text.length; at++) {
    const code = text.charCodeAt(at);
    total +=
      code >= 0x2e80 && code < 0xd800
        ? 2.5
        : code >= 48 && code <= 57
          ? 0.15
          : code === 32
            ? 0.5
            : 1;
  }
  return total;
}

/** How well a template explains a text, from 0 to 1. It scans once, so no input can make it slow. */
function templateFit({ parts, numeric, longest }: Template, text: string): number {
  const [first = '', last = ''] = [parts[0], parts.at(-1)];
  if (!text.includes(longest) || !text.startsWith(first) || !text.endsWith(last)) return 0;
  let [at, filled] = [first.length, 0];
  for (let index = 1; index < parts.length; index++) {
    const part = parts[index] ?? '';
    const next =
      index === parts.length - 1
        ? text.length - last.length
        : text.indexOf(part, at + (text.startsWith(part, at) && part.length > 2 ? 0 : 1));
    if (next < at) return 0;
    const hole = text.slice(at, next);
    if (numeric[index - 1] && !/^[-+−]?[\p{Nd}.,\s]+$/u.test(hole)) return 0;
    // `${n}s` does not explain every plural noun.
    if (part.length < 3 && /[a-z]$/.test(hole) && /^[a-z]/.test(part)) return 0;
    filled += hole ? information(hole) : 2;
    at = next + part.length;
  }
  const fixed = information(parts.join(''));
  return 0.15 + (0.8 * fixed) / (fixed + 0.35 * filled + 0.25);
}

/** How likely a place is to put its text on the screen in the way that the label is there. */
function showing({ unit, mention }: Use, label: Label): number {
  const { channel, call } = mention;
  if (mention.kind === 'id') return 2;
  if (label.channel === 'tag') return channel === 'tag' ? 2 : 0.4;
  if (channel === 'tag') return 0.05;
  const crossed = channel && label.channel && channel !== label.channel ? 0.3 : 1;
  if (unit.name === 'manifest') return 0.3;
  // A lone "1" in the logic is no label.
  const telling = Math.min(1, 0.1 + information(label.text) / 2.5);
  return (
    crossed *
    (channel || (unit.draws && call >= 0) ? 1 : unit.draws ? 0.8 * telling : 0.6 * telling)
  );
}

export function hitsFor(
  label: Label,
  { texts, graph }: ProjectIndex,
  priorOf: (path: string) => number,
): Hit[] {
  const hits = new Map<Mention, Hit>();
  const byTag = label.channel === 'tag';

  function addUse(use: Use, how: Hit['how'], quality: number, via?: Definition, fit = 1): void {
    const { unit, mention } = use;
    const weight = quality * fit * showing(use, label) * priorOf(unit.file.path);
    if (weight <= (hits.get(mention)?.weight ?? 0)) return;
    hits.set(mention, {
      unit,
      mention,
      call: unit.file.outline.calls[mention.call],
      via,
      byTag,
      how,
      weight,
      quality,
    });
  }

  function add(sources: Written[] = [], how: Hit['how'], fit: number, shown = label.text): void {
    for (const source of sources) {
      const quality = how === 'template' ? fit : fit * caseFit(shown, textOf(source));
      if (byTag && (quality < fit || ('entry' in source && source.entry.kind === 'resource')))
        continue;
      if ('entry' in source) {
        for (const { use, fit } of referencesTo(source, texts))
          addUse(use, how, quality, source, fit);
        continue;
      }
      addUse(source, how, quality);
      // An enum's entry may be named where it is shown: `testTag(Tag.AVATAR.value)`.
      const { maker } = source.mention;
      for (const use of maker ? texts.references(maker) : []) {
        if (use.mention.channel && use.mention.qualifier === source.unit.owner)
          addUse(use, how, quality);
      }
    }
  }

  const text = fold(label.text);
  add(texts.exact.get(text), 'exact', 1);
  for (const template of texts.templates.values()) {
    const fit = templateFit(template, text);
    if (fit > 0.25) add(template.sources, 'template', fit);
  }

  if (byTag) {
    for (const use of texts.ids.get(label.text) ?? []) addUse(use, 'exact', 1);
    for (const [mention, hit] of hits)
      if (hit.how !== 'exact' && mention.channel !== 'tag') hits.delete(mention);
    // A computed tag still names its composable, by convention.
    const named = hits.size === 0 ? CONVENTION_TAG.exec(label.text)?.[1] : undefined;
    for (const unit of named ? graph.named(named) : []) {
      const { line } = unit;
      const mention: Mention = {
        kind: 'name',
        value: unit.name,
        channel: 'tag',
        line,
        unit: unit.index,
        call: -1,
        arg: 0,
      };
      addUse({ unit, mention }, 'part', 0.4);
    }
  } else {
    // A label put together from pieces, such as a resource and a value.
    const explained = [...hits.values()].some(({ quality }) => quality > 0.8);
    for (const piece of label.text.split(SEPARATORS).slice(0, 12)) {
      for (const part of new Set([piece, piece.replace(/^[^\p{L}]+|[^\p{L}]+$/gu, '')])) {
        if (fold(part) === text || information(part) < 2.5) continue;
        const fit = 0.15 + (0.45 * information(part)) / information(label.text);
        add(texts.exact.get(fold(part)), 'part', explained ? fit * 0.4 : fit, part);
      }
    }
  }
  return [...hits.values()].sort((a, b) => b.weight - a.weight).slice(0, MAX_HITS);
}

/** Themes and code make text upper case. A lower-case twin is more often a key or a route. */
function caseFit(shown: string, written: string): number {
  const letters = (text: string): string => text.replace(/\s/g, '').normalize();
  if (shown === written || letters(shown) === letters(written)) return 1;
  return shown === shown.toUpperCase() ? 0.85 : 0.4;
}
