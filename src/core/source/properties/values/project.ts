import { distinct } from '../../../lists';
import { sharedPrefix, type SourceUnit } from '../../index/graph';
import type { ProjectIndex } from '../../index/link';
import { firstLineOf, type Expression } from '../../syntax/expression';
import { fileOf, nodesNamed, type ParsedFile, type ParsedFiles } from './parsed-files';

/** A line that writes a label on the screen. */
export interface Anchor {
  path: string;
  line: number;
  /** 1 for the target's own label, and less for its neighbours'. */
  weight: number;
}

/** What the screen says about which of several callers, branches, rows or resources is in use. */
export interface ScreenFacts {
  anchors: Anchor[];
  presence(unit: SourceUnit): number;
  /** Whether the element is the selected one of its kind, if that is known. */
  isSelected?: boolean;
  landscape?: boolean;
  /** A capture that does not say is taken to be light. */
  dark?: boolean;
  smallestWidthDp?: number;
}

const MAX_DECLARING = 3;
const MAX_USING = 6;
const RIVAL_PRESENCE = 0.2;

/** Finds the files that declare or use a name, by the index, and gives them parsed. */
export class Project {
  constructor(
    readonly index: ProjectIndex,
    readonly files: ParsedFiles,
    readonly screen: ScreenFacts,
  ) {}

  /** The likeliest first: imported, then nearest. @param owner the class that it must be in */
  declaring(name: string, from: ParsedFile, owner?: string): ParsedFile[] {
    const { graph, texts } = this.index;
    const declared = [
      ...graph.named(name),
      ...texts
        .definitions(name)
        .filter(({ entry }) => entry.kind === 'constant')
        .map(({ file, entry }) => ({ file, owner: entry.owner })),
    ];
    const sameKind = (path: string): boolean => familyOf(path) === familyOf(from.path);
    const paths = declared
      .filter((each) => (each.owner || undefined) === owner && sameKind(each.file.path))
      .map(({ file }) => file.path);
    if (paths.length < 2) return this.files.all(paths);
    const imports = this.index.files.find(({ path }) => path === from.path)?.outline.imports ?? [];
    const fit = (path: string): number =>
      sharedPrefix(path, from.path) + (imports.some((piece) => path.includes(piece)) ? 1000 : 0);
    const ranked = distinct(paths).sort((a, b) => fit(b) - fit(a));
    return this.files.all(ranked.slice(0, MAX_DECLARING));
  }

  /** The units whose code has this name in it. */
  usersOf(name: string): SourceUnit[] {
    return this.index.graph.naming(name);
  }

  /** A last resort, as it opens every script's outline: the index has no uses of a lower-case name. */
  importing({ path, language }: ParsedFile): ParsedFile[] {
    if (language !== 'dart' && language !== 'script') return [];
    const importers = this.index.files.filter(
      (file) =>
        familyOf(file.path) === familyOf(path) &&
        file.outline.imports?.some((piece) => path.includes(piece)),
    );
    return this.files.all(importers.slice(0, MAX_USING).map((file) => file.path));
  }

  /** How surely a unit's class is on screen. A method that only sets listeners gets few votes of its own. */
  classPresence(unit: SourceUnit): number {
    const mates = unit.owner ? unit.family : [unit];
    return mates.reduce((most, mate) => Math.max(most, this.screen.presence(mate)), 0);
  }

  /** The files of these units, those most surely on the screen first. */
  filesOf(units: SourceUnit[]): ParsedFile[] {
    const known = new Map(units.map((unit) => [unit, this.classPresence(unit)]));
    const presence = (unit: SourceUnit): number => known.get(unit) ?? 0;
    const sorted = units.toSorted((a, b) => presence(b) - presence(a));
    // A file that the screen speaks for makes the others not worth reading.
    const least = sorted[0] ? presence(sorted[0]) * RIVAL_PRESENCE : 0;
    const likely = sorted.filter((unit) => presence(unit) >= least);
    return this.files.all(distinct(likely.map(({ file }) => file.path)).slice(0, MAX_USING));
  }

  /** The calls of a name anywhere in the project, those most surely on the screen first. */
  callsTo(name: string, from?: ParsedFile): { call: Expression; fit: number }[] {
    const users = this.usersOf(name);
    const files = distinct([...(from ? [from] : []), ...this.filesOf(users)]);
    const calls = files.flatMap((file) => {
      const units = users.filter((unit) => unit.file.path === file.path);
      return nodesNamed(file, name)
        .flatMap((node) =>
          node.kind === 'name' && node.parent?.receiver === node ? node.parent : node,
        )
        .filter((node) => node.kind === 'call' && node.parent?.kind !== 'class')
        .filter((node) => node.name === name || (file.language === 'dart' && node.name !== 'of'))
        .filter((node) => !isPreview(node))
        .map((call) => {
          const unit = units.findLast(({ line }) => line <= call.line);
          return { call, fit: 2 * this.anchorIn(call) + (unit ? this.screen.presence(unit) : 0) };
        });
    });
    return calls.sort((a, b) => b.fit - a.fit);
  }

  /** The weight of the best label on the screen that this code writes. */
  anchorIn(node: Expression): number {
    const { path } = fileOf(node);
    const first = firstLineOf(node);
    const inside = this.screen.anchors.filter(
      (anchor) => anchor.path === path && anchor.line >= first && anchor.line <= node.endLine,
    );
    return Math.max(0, ...inside.map(({ weight }) => weight));
  }
}

function familyOf(path: string): string {
  return path
    .slice(path.lastIndexOf('.'))
    .replace('.java', '.kt')
    .replace(/\.[jt]sx?$/, '.js');
}

function isPreview(node: Expression): boolean {
  for (let each = node.parent; each; each = each.parent)
    if (each.modifiers?.some((name) => name.includes('Preview'))) return true;
  return false;
}
