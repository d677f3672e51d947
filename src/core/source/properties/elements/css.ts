import { expression, type Expression } from '../../syntax/expression';
import { valueAt, type Value } from '../values/value';
import type { Facet, Role, Setting } from './element';
import { settingNamed, sidesOf } from './facets';

/** Tailwind's classes, as NativeWind takes them. The first match wins. */
const CLASSES: [RegExp, Facet][] = [
  [/^text-(xs|sm|base|lg|\d?xl|\[\d)/, 'font-size'],
  [/^text-(?!left|right|center)/, 'ink'],
  [/^font-/, 'font-weight'],
  [/^bg-/, 'background'],
  [/^p[xytblrse]?-/, 'padding'],
  [/^m[xytblrse]?-/, 'margin'],
  [/^(gap|space)-/, 'spacing'],
  [/^(min-|max-)?w-/, 'width'],
  [/^(min-|max-)?h-/, 'height'],
  [/^size-/, 'size'],
  [/^rounded/, 'corners'],
  [/^border/, 'border'],
  [/^(shadow|elevation)/, 'elevation'],
];
const CLASS_SIDES: Record<string, string> = {
  x: 'horizontal',
  y: 'vertical',
  t: 'top',
  b: 'bottom',
  l: 'left',
  s: 'start',
  r: 'right',
  e: 'end',
};

function textAt(text: string, line: number, parent: Expression): Expression {
  return { ...expression('text', text, line), parent };
}

export function classSettings({ node }: Value): Setting[] {
  return node.name.split('\n').flatMap((row, offset) =>
    row.split(/\s+/).flatMap((name) => {
      const facet = CLASSES.find(([pattern]) => pattern.test(name))?.[1];
      const at = textAt(name, node.line + offset, node);
      const side = CLASS_SIDES[/^(?:[pm]|gap-|space-)(\w)-/.exec(name)?.[1] ?? ''] ?? '';
      return facet ? [{ facet, at, value: valueAt(at), sides: sidesOf(side), doubt: 0 }] : [];
    }),
  );
}

/** The declarations in a styled component's template. */
export function cssSettings(template: Expression, role: Role): Setting[] {
  return template.name
    .split('\n')
    .flatMap((row, offset) =>
      [...row.matchAll(/([a-z-]+)\s*:\s*([^;]+)/g)].flatMap(([, name = '', written = '']) =>
        settingNamed(
          name.replaceAll('-', ''),
          valueAt(textAt(written.trim(), template.line + offset, template)),
          name === 'color' ? 'text' : role,
        ),
      ),
    );
}
