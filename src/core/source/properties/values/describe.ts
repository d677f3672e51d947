import { shorten } from '../../../text';
import { codeOf } from '../../syntax/expression-code';
import { colourOf, colourText } from './colours';
import type { Follow } from './conditions';
import { fileOf } from './parsed-files';
import { isNull, partOf, type Value } from './value';

const MAX_LENGTH = 60;
const MAX_DEPTH = 3;

/** A value's ends, and the ends of the names in them: also `Radius.lg` for `Rounded(Radius.lg)`. */
export function endsWithin(value: Value, follow: Follow, depth = 0): Value[] {
  return follow(value).flatMap((end) => {
    const { kind, receiver, children } = end.node;
    if (depth >= MAX_DEPTH || !/^(call|name|operation|text|list)$/.test(kind)) return [end];
    const parts = [...(receiver ? [receiver] : []), ...children.slice(0, 4)];
    return [end, ...parts.flatMap((part) => endsWithin(partOf(end, part), follow, depth + 1))];
  });
}

function textOf(end: Value, follow: Follow, depth: number): string {
  const { language } = fileOf(end.node);
  const colour = colourOf(end, follow, language === 'script');
  if (colour) return colourText(colour);
  if (language === 'xml') return end.node.name;
  return codeOf(end.node, language, (part) => {
    if (part === end.node || part.kind !== 'name' || depth >= MAX_DEPTH) return undefined;
    if (part.parent?.receiver === part) return undefined;
    const [inner] = follow(partOf(end, part));
    const isPlain =
      inner && inner.node !== part && !/^(class|function|record)$/.test(inner.node.kind);
    return isPlain && !isNull(inner.node) ? textOf(inner, follow, depth + 1) : undefined;
  });
}

/** What a value comes to, for people to read. A colour is `#RRGGBB`, maybe with ` at 50%`. */
export function describe(value: Value, follow: Follow): string | undefined {
  const [end] = follow(value).filter(({ node }) => !isNull(node));
  return end && shorten(textOf(end, follow, 0).replace(/\s+/g, ' '), MAX_LENGTH);
}
