import type { CodeLanguage } from './code';
import { byType } from './members';

export const JAVA: CodeLanguage = {
  interpolates: '',
  bareHoles: false,
  argumentMark: '=',
  trailingBlocks: false,
  split: byType,
  draws: () => false,
};
