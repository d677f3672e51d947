import * as z from 'zod';
import { flag, list, optional, optionalText, stringMap, strings } from './fields';

export const Rect = z.object({
  left: z.number(),
  top: z.number(),
  right: z.number(),
  bottom: z.number(),
});
export type Rect = z.infer<typeof Rect>;

export const Point = z.object({ xInWindow: z.number(), yInWindow: z.number() });
export type Point = z.infer<typeof Point>;

export const SemanticsNode = z.object({
  uid: z.string(),
  composeNodeId: z.int32(),
  rootIndex: z.int32(),
  treeKind: z.enum(['MERGED', 'UNMERGED']),
  boundsInWindow: Rect,
  text: strings,
  editableText: optionalText,
  contentDescription: strings,
  role: optionalText,
  testTag: optionalText,
  stateDescription: optionalText,
  selected: optional(z.boolean()),
  enabled: z.boolean().default(true),
  actions: strings,
  isPassword: flag,
  isSensitive: flag,
  path: strings,
  rawProperties: stringMap,
});
export type SemanticsNode = z.infer<typeof SemanticsNode>;

export const Root = z.object({
  rootIndex: z.int32(),
  boundsInWindow: Rect,
  mergedNodes: list(SemanticsNode),
  unmergedNodes: list(SemanticsNode),
});
export type Root = z.infer<typeof Root>;
