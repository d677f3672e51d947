import {
  PROPERTY_KINDS,
  type Properties,
  type PropertyKind,
  type PropertyLine,
} from '../core/schema/property';
import type { Screen } from '../core/schema/screen';
import type { ScreenExplanation } from '../core/source/explanation';
import type { ProjectIndex } from '../core/source/index/link';
import { findSource, type ItemSource, type SourceQuestion } from '../core/source/item-source';
import type { LinesOf } from '../core/source/lines';
import { Locator } from '../core/source/locator';
import type { SourceFindings } from '../core/target/reliability';

/** A few lines around a candidate. */
export interface Snippet {
  firstLine: number;
  lines: string[];
}

export interface PropertyRow {
  kind: PropertyKind;
  lines: (PropertyLine & { code: string })[];
}

export interface SourceAnswer {
  findings: SourceFindings;
  /** One for each candidate. */
  snippets: Snippet[];
  properties: PropertyRow[];
  explanation: ScreenExplanation;
}

const CONTEXT_LINES = 2;

/** Finds items in one indexed project. */
export class SourceLookup {
  /** Matching a screen is the costly step, and items come screen by screen. */
  #matched?: { key: string; locator: Locator };

  constructor(
    readonly index: ProjectIndex,
    readonly linesOf: LinesOf,
  ) {}

  find(screen: Screen, packageName: string, item: SourceQuestion): Promise<ItemSource> {
    return findSource(this.#locator(screen, packageName), item, this.linesOf, screen);
  }

  explain(screen: Screen, packageName: string): ScreenExplanation {
    return this.#locator(screen, packageName).explanation;
  }

  #locator(screen: Screen, packageName: string): Locator {
    const key = `${screen.screenId} ${screen.contentSignature}`;
    if (this.#matched?.key !== key)
      this.#matched = { key, locator: new Locator(this.index, screen, packageName) };
    return this.#matched.locator;
  }

  /** The properties that have lines, each line with its code. */
  propertyRows(properties: Properties): Promise<PropertyRow[]> {
    const withCode = async (each: PropertyLine): Promise<PropertyRow['lines'][number]> => {
      const { firstLine, lines } = await this.snippet(each.repoFile, each.line);
      return { ...each, code: lines[each.line - firstLine]?.trim() ?? '' };
    };
    const kinds = PROPERTY_KINDS.filter((kind) => properties[kind].length > 0);
    return Promise.all(
      kinds.map(async (kind) => ({
        kind,
        lines: await Promise.all(properties[kind].map(withCode)),
      })),
    );
  }

  async snippet(path: string, line = 1): Promise<Snippet> {
    // FixThis's index has single lines, and no files.
    const excerpt = this.index.files.find((file) => file.path === path)?.excerpts?.[line];
    if (excerpt) return { firstLine: line, lines: [excerpt.slice(0, 200)] };
    const all = await this.linesOf(path);
    const firstLine = Math.max(1, line - CONTEXT_LINES);
    const lines = Array.isArray(all) ? all.slice(firstLine - 1, line + CONTEXT_LINES) : [];
    const indent = Math.min(
      ...lines.filter((text) => text.trim()).map((text) => text.search(/\S/)),
    );
    return { firstLine, lines: lines.map((text) => text.slice(indent, indent + 200).trimEnd()) };
  }
}
