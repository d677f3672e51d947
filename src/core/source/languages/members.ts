import { MARGIN, type Tokens } from '../syntax/tokens';

/** A declaration's tokens. A class is a member for its header, and its body has members of its own. */
export interface Member {
  name: string;
  owner?: string;
  kind: 'function' | 'value' | 'class';
  annotations: string[];
  /** The position of its name, and the end of its tokens. */
  at: number;
  end: number;
}

interface Scope {
  from: number;
  to: number;
  owner?: string;
}

export type Splitter = (tokens: Tokens, scope: Scope, enter: (scope: Scope) => void) => Member[];

function skipAnnotation(tokens: Tokens, at: number, annotations: string[]): number {
  let next = at + 1;
  while (tokens.code(next + 1) === '.' || tokens.code(next + 1) === ':') next += 2;
  annotations.push(tokens.word(next));
  return tokens.code(next + 1) === '(' ? tokens.after(next + 1) : next + 1;
}

/** The last word before a declaration's parameters, type or value: `fun <T> Row.name(`. */
function nameAfter(tokens: Tokens, keyword: number, kind: Member['kind']): number {
  if (kind === 'class') return tokens.word(keyword + 1) ? keyword + 1 : keyword;
  let name = keyword;
  for (let at = keyword + 1; at < keyword + 24 && tokens.line(at) === tokens.line(keyword); at++) {
    const code = tokens.code(at);
    if (code === '(' || code === '=' || code === '{' || code === 'by') break;
    if (code === 'get' && name !== keyword && kind === 'value') break;
    if (code === ':' && kind === 'value') break;
    if (tokens.word(at)) name = at;
  }
  return name;
}

/**
 * For languages whose declarations start with a keyword.
 * @param entersClasses false keeps a class as one member
 */
export function byKeyword(
  keywords: Record<string, Member['kind']>,
  entersClasses: boolean,
): Splitter {
  const kinds = new Map(Object.entries(keywords));
  return (tokens, { from, to, owner }, enter) => {
    // An enum's entries come before any keyword.
    let current: Member = {
      name: owner ?? '',
      owner,
      kind: 'class',
      annotations: [],
      at: from,
      end: to,
    };
    const members = owner ? [current] : [];
    let annotations: string[] = [];
    let awaitsBody = false;

    for (let at = from; at < to;) {
      const code = tokens.code(at);
      const previous = tokens.code(at - 1);
      const kind = kinds.get(code);
      if (code === '@') {
        at = skipAnnotation(tokens, at, annotations);
        continue;
      }
      if (kind && previous !== '.' && previous !== '::' && previous !== '=') {
        current.end = Math.min(current.end, at);
        const nameAt = nameAfter(tokens, at, kind);
        const name = previous === 'companion' ? (owner ?? '') : tokens.word(nameAt);
        members.push((current = { name, owner, kind, annotations, at: nameAt, end: to }));
        annotations = [];
        awaitsBody = entersClasses && kind === 'class';
      } else if (code === '{' && awaitsBody) {
        awaitsBody = false;
        current.end = at;
        enter({ from: at + 1, to: tokens.after(at) - 1, owner: current.name });
      }
      at = tokens.after(at);
    }
    return members;
  };
}

const CLASS_WORDS = new Set(['class', 'interface', 'enum', 'mixin', 'extension', 'record']);

/** For languages whose declarations start with a type, and end at a semicolon or with their body. */
export const byType: Splitter = (tokens, { from, to, owner }, enter) => {
  const members: Member[] = [];
  for (let at = from; at < to;) {
    const annotations: string[] = [];
    const start = at;
    let head: Pick<Member, 'at' | 'kind'> | undefined;
    let assigned = false;
    let body: number | undefined;

    while (at < to && body === undefined && tokens.code(at) !== ';') {
      const code = tokens.code(at);
      if (code === '@') {
        at = skipAnnotation(tokens, at, annotations);
        continue;
      }
      if (CLASS_WORDS.has(code) && tokens.word(at + 1)) head ??= { at: at + 1, kind: 'class' };
      else if (code === '(' && tokens.code(at - 1) !== 'Function')
        head ??= { at: at - 1, kind: 'function' };
      else if (code === '=' || code === '=>') {
        head ??= { at: at - 1, kind: 'value' };
        assigned = true;
      } else if (code === '{' && !assigned) {
        head ??= { at: at - 1, kind: 'function' };
        body = at;
      }
      at = tokens.after(at);
    }

    const isClass = head?.kind === 'class' && body !== undefined;
    const { kind = 'value', at: nameAt = Math.max(start, at - 1) } = head ?? {};
    const name = tokens.word(nameAt);
    if (isClass) enter({ from: (body ?? 0) + 1, to: at - 1, owner: name });
    const end = isClass ? (body ?? at) : Math.min(at, to);
    // A field's type is what ties its class to another, so it is read from its start.
    if (tokens.code(start) !== 'import') {
      members.push({
        name,
        owner,
        kind,
        annotations,
        at: head ? Math.max(nameAt, start) : start,
        end,
      });
    }
    if (body === undefined) at++;
  }
  return members;
};

export function membersOf(tokens: Tokens, split: Splitter): Member[] {
  const scopes: Scope[] = [{ from: MARGIN, to: tokens.end }];
  const members: Member[] = [];
  for (const scope of scopes) {
    for (const member of split(tokens, scope, (inner) => scopes.push(inner))) members.push(member);
  }
  return members.sort((a, b) => a.at - b.at);
}
