import type { CodeLanguage } from './code';
import { byType } from './members';

export const JAVA: CodeLanguage = {
  interpolates: '',
  bareHoles: false,
  importsByLine: true,
  argumentMark: '=',
  trailingBlocks: false,
  split: byType,
  hasComponents: () => false,
  draws: () => false,
};
