import type { CodeLanguage } from './code';
import { packageImports } from './imports';
import { byType } from './members';

export const JAVA: CodeLanguage = {
  interpolates: '',
  bareHoles: false,
  importsByLine: true,
  argumentMark: '=',
  trailingBlocks: false,
  split: byType,
  hasComponents: () => false,
  importsOf: packageImports,
  draws: () => false,
};
