import type { Expression, Language } from './expression';
import { ANY } from './outline';

const MAX_DEPTH = 6;

/**
 * An expression as short code on one line, for people to read.
 * @param replace gives other code for a part, such as the value behind a name
 */
export function codeOf(
  node: Expression,
  language: Language,
  replace?: (part: Expression) => string | undefined,
  depth = 0,
): string {
  const replaced = replace?.(node);
  if (replaced !== undefined) return replaced;
  if (depth > MAX_DEPTH) return '…';
  const { kind, name, receiver, children } = node;
  const code = (part: Expression): string => codeOf(part, language, replace, depth + 1);
  const mark = language === 'kotlin' ? ' =' : ':';
  const listed = (): string =>
    children
      .slice(0, 6)
      .map((part) => (part.label ? `${part.label}${mark} ${code(part)}` : code(part)))
      .join(', ');
  const path = (): string => (receiver ? `${code(receiver)}.${name}` : name);
  switch (kind) {
    case 'text':
      return `"${name.replaceAll(ANY, '…')}"`;
    case 'number':
    case 'variable':
      return name;
    case 'name':
      return path();
    case 'call':
      return language === 'kotlin' &&
        children.length === 1 &&
        children[0]?.kind === 'function' &&
        !children[0].label
        ? `${path()} { ${listed()} }`
        : `${path()}(${listed()})`;
    case 'list':
      return `[${listed()}]`;
    case 'record':
      return `{ ${listed()} }`;
    case 'assignment':
      return `${receiver ? code(receiver) : ''} ${name.endsWith('=') ? name : `${name}=`} ${listed()}`;
    case 'choice':
      return children
        .filter((branch) => branch.name !== 'null')
        .slice(0, 3)
        .map(code)
        .join(' or ');
    case 'operation': {
      const parts = children.map(code);
      if (name === '[]') return `${parts[0]}[${parts[1] ?? ''}]`;
      return parts.length > 1
        ? parts.join(` ${name} `)
        : `${name === 'return' ? '' : name}${parts[0]}`;
    }
    case 'function':
    case 'block':
      return children[0] ? `${code(children[0])}${children.length > 1 ? '; …' : ''}` : '{}';
    default:
      return '…';
  }
}
