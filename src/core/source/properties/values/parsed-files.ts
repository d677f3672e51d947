import { InputError } from '../../../errors';
import { groupBy } from '../../../lists';
import { DART } from '../../languages/dart';
import { JAVA } from '../../languages/java';
import { KOTLIN } from '../../languages/kotlin';
import { script } from '../../languages/script';
import { nodesOf, type Expression, type Language } from '../../syntax/expression';
import { parseExpressions } from '../../syntax/expression-parser';
import { tokenize, type Syntax } from '../../syntax/lexer';
import { parseXml } from './xml-tree';

export interface ParsedFile {
  path: string;
  language: Language | 'xml';
  source: string;
  root: Expression;
  /** Every node, each before its parts. */
  nodes: Expression[];
}

const LANGUAGES: [RegExp, Language, Syntax][] = [
  [/\.kt$/, 'kotlin', KOTLIN],
  [/\.java$/, 'java', JAVA],
  [/\.dart$/, 'dart', DART],
  [/\.ts$/, 'script', script(false)],
  [/\.(jsx?|tsx)$/, 'script', script(true)],
];

/** These bound the work for one answer in a project of any size. */
const MAX_ROUNDS = 30;
const MAX_FILES = 160;

const byRoot = new WeakMap<Expression, ParsedFile>();

export function fileOf(node: Expression): ParsedFile {
  let root = node;
  while (root.parent) root = root.parent;
  const file = byRoot.get(root);
  if (!file) throw new Error(`The expression "${node.name}" is in no parsed file.`);
  return file;
}

const byName = new WeakMap<ParsedFile, Map<string, Expression[]>>();

export function nodesNamed(file: ParsedFile, name: string): Expression[] {
  const groups = byName.get(file) ?? groupBy(file.nodes, (node) => node.name);
  byName.set(file, groups);
  return groups.get(name) ?? [];
}

function parse(path: string, source: string): ParsedFile | undefined {
  const [, language, syntax] = LANGUAGES.find(([pattern]) => pattern.test(path)) ?? [];
  if (!language && !path.endsWith('.xml')) return undefined;
  try {
    const root =
      language && syntax ? parseExpressions(tokenize(source, syntax), language) : parseXml(source);
    const file = {
      path,
      language: language ?? ('xml' as const),
      source,
      root,
      nodes: nodesOf(root),
    };
    byRoot.set(root, file);
    return file;
  } catch (error) {
    // The index has already reported a file that its reader refuses.
    if (error instanceof InputError) return undefined;
    throw error;
  }
}

/** Gives a source file's text. */
export interface TextReader {
  /** Nothing if that takes waiting. */
  now(path: string): string | undefined;
  later(path: string): Promise<string | undefined>;
}

/** Full trees cost too much for a whole project, so a file is parsed when an answer first needs it. */
export class ParsedFiles {
  readonly #files = new Map<string, ParsedFile | undefined>();
  #wanted = new Set<string>();
  #reader?: TextReader;
  #budget = MAX_FILES;
  #misses = 0;
  #isLastRound = false;

  /** Nothing if the file is unreadable, or not read yet. */
  get(path: string): ParsedFile | undefined {
    if (this.#files.has(path)) return this.#files.get(path);
    const source =
      this.#budget > 0 && !this.#wanted.has(path) ? this.#reader?.now(path) : undefined;
    if (source === undefined) {
      this.#wanted.add(path);
      this.#misses++;
    } else {
      this.#budget--;
      this.#files.set(path, parse(path, source));
    }
    return this.#files.get(path);
  }

  /** Runs a step of the work. Nothing if it asked for a file that is not read yet. */
  settled<T>(step: () => T): { result: T } | undefined {
    const before = this.#misses;
    const result = step();
    return this.#misses === before || this.#isLastRound ? { result } : undefined;
  }

  all(paths: string[]): ParsedFile[] {
    return paths.flatMap((path) => this.get(path) ?? []);
  }

  /** Repeats `work` until it has had every file that it asks for, so that it need not be async. */
  async complete<T>(work: () => T, read: TextReader): Promise<T> {
    let budget = MAX_FILES;
    for (let round = 0; ; round++) {
      // Answers may take turns, so each round sets all of this anew.
      this.#wanted = new Set();
      this.#reader = read;
      this.#budget = budget;
      this.#isLastRound = round === MAX_ROUNDS || budget === 0;
      const result = work();
      if (this.#wanted.size === 0 || this.#isLastRound) return result;
      const paths = [...this.#wanted].slice(0, this.#budget);
      budget = this.#budget - paths.length;
      await Promise.all(
        paths.map(async (path) => {
          const source = await read.later(path);
          this.#files.set(path, source === undefined ? undefined : parse(path, source));
        }),
      );
    }
  }
}
