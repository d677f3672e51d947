import type { CodeLanguage } from './code';
import { pathImports } from './imports';
import { byType } from './members';
import type { Tokens } from '../syntax/tokens';

const LOOK_BACK = 5000;

/** The fields that a widget's constructor takes as `this.name`. It stands shortly before `build`. */
function constructorFields(tokens: Tokens, widget: string, build: number): string[] {
  for (let at = build; at > Math.max(0, build - LOOK_BACK); at--) {
    if (tokens.code(at) !== widget || tokens.code(at + 1) !== '(') continue;
    const inside = tokens.texts.slice(at + 2, Math.min(tokens.after(at + 1), at + 300));
    const fields = inside.filter((_, index) => inside[index - 2] === 'this');
    if (fields.length > 0) return fields;
  }
  return [];
}

export const DART: CodeLanguage = {
  interpolates: `"'`,
  bareHoles: true,
  nestsComments: true,
  argumentMark: ':',
  trailingBlocks: false,
  split: byType,
  hasComponents: (source) => source.includes('Widget'),
  importsOf: pathImports,
  draws: ({ name }) => /^_?build/.test(name),
  // A widget is called by its class's name, and drawn by its own or its state's `build`.
  identify({ name, owner, at }, tokens) {
    if (name !== 'build' || !owner) return undefined;
    const declared = tokens.texts.lastIndexOf('class', at) + 1;
    const stateful =
      tokens.word(declared + 2).endsWith('State') && tokens.code(declared + 3) === '<';
    const widget = stateful ? tokens.word(declared + 4) : owner;
    return { name: widget, parameters: constructorFields(tokens, widget, at) };
  },
};
