import type { CodeLanguage } from './code';
import { packageImports } from './imports';
import { byKeyword } from './members';

export const KOTLIN: CodeLanguage = {
  interpolates: '"',
  bareHoles: true,
  nestsComments: true,
  importsByLine: true,
  argumentMark: '=',
  trailingBlocks: true,
  split: byKeyword(
    {
      fun: 'function',
      init: 'function',
      val: 'value',
      var: 'value',
      class: 'class',
      object: 'class',
      interface: 'class',
    },
    true,
  ),
  hasComponents: (source) => /compose|@Composable/.test(source),
  importsOf: packageImports,
  draws: ({ annotations, name }) => annotations.includes('Composable') && /^[A-Z]/.test(name),
};
