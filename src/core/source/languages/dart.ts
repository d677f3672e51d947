import type { CodeLanguage } from './code';
import { byType } from './members';
import type { Tokens } from './tokens';

/** The fields that a class's constructor takes as `this.name`. */
function constructorFields(tokens: Tokens, widget: string): string[] {
  const fields: string[] = [];
  for (let at = tokens.texts.indexOf(widget); at >= 0; at = tokens.texts.indexOf(widget, at + 1)) {
    if (tokens.code(at + 1) !== '(') continue;
    for (let inner = at + 2; inner < Math.min(tokens.after(at + 1), at + 300); inner++) {
      if (tokens.code(inner) === 'this') fields.push(tokens.word(inner + 2));
    }
    if (fields.length > 0) break;
  }
  return fields;
}

export const DART: CodeLanguage = {
  interpolates: `"'`,
  bareHoles: true,
  nestsComments: true,
  argumentMark: ':',
  trailingBlocks: false,
  split: byType,
  hasComponents: (source) => source.includes('Widget'),
  draws: ({ name }) => /^_?build/.test(name),
  // A widget is called by its class's name, and drawn by its own or its state's `build`.
  identify({ name, owner }, tokens) {
    if (name !== 'build' || !owner) return undefined;
    const declared = tokens.texts.findIndex(
      (text, at) => text === owner && tokens.code(at - 1) === 'class',
    );
    const stateful =
      tokens.word(declared + 2).endsWith('State') && tokens.code(declared + 3) === '<';
    const widget = stateful ? tokens.word(declared + 4) : owner;
    return { name: widget, parameters: constructorFields(tokens, widget) };
  },
};
