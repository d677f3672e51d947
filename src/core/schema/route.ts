import * as z from 'zod';
import { Id, optional, optionalText } from './fields';
import { Point, SemanticsNode } from './node';

/** A longer walk keeps its last steps, and its start is then unknown. */
export const MAX_STEPS = 50;

const index = z.int32().nonnegative();
const edge = z.number();

/** All that a node of a layout is, but for its place and its labels. */
export const NodeStyle = SemanticsNode.pick({
  role: true,
  testTag: true,
  selected: true,
  enabled: true,
  actions: true,
  isPassword: true,
}).extend({
  resourceId: optionalText,
  checked: optional(z.boolean()),
  /** A field that holds text. */
  filled: optional(z.boolean()),
});
export type NodeStyle = z.infer<typeof NodeStyle>;

/** The tree of a screen on the way, without its words. */
export const Layout = z.object({
  styles: z.array(NodeStyle),
  /** Each label's mask, or nothing where it was covered. */
  labels: z.array(z.string().max(40)),
  /** Parents first: depth, style, the four edges, texts and descriptions. */
  nodes: z.array(z.tuple([index, index, edge, edge, edge, edge, z.array(index), z.array(index)])),
});
export type Layout = z.infer<typeof Layout>;

export const StepElement = z.object({
  /** Its index in the layout's nodes. */
  node: index,
  label: optionalText,
  /** The title of the row that it is a part of. */
  row: optionalText,
  id: optionalText,
});
export type StepElement = z.infer<typeof StepElement>;

/** Grey PNGs, in base64. */
export const StepPicture = z.object({
  /** The whole screen, too small to read. */
  thumbnail: z.base64(),
  /** The screen's width at the height of the touch. */
  strip: optional(z.base64()),
  stripTop: optional(index),
});
export type StepPicture = z.infer<typeof StepPicture>;

export const RouteStep = z.object({
  stepId: Id,
  action: z.enum(['tap', 'long_press', 'swipe', 'scroll', 'back', 'type', 'enter']),
  /** Of the picture whose pixels the points are in. */
  size: z.object({ width: z.number().positive(), height: z.number().positive() }),
  at: optional(Point),
  /** Where a swipe ended. Scrolls in a row add up, so theirs may lie off the screen. */
  to: optional(Point),
  ms: optional(z.number().nonnegative().max(5000)),
  /** What was typed, if the reviewer chose to keep it. */
  text: optionalText,
  activityName: optionalText,
  screenName: optionalText,
  layout: optional(Layout),
  element: optional(StepElement),
  /** For a step that has no element. */
  picture: optional(StepPicture),
  /** A cover took words or a picture from it. */
  covered: optional(z.boolean()),
});
export type RouteStep = z.infer<typeof RouteStep>;

/** How the reviewer came to a screen. */
export const Route = z.object({
  start: z.enum(['launch', 'link', 'unknown']),
  /** The deep link that opened the app, without its secrets. */
  link: optionalText,
  steps: z.array(RouteStep).max(MAX_STEPS),
});
export type Route = z.infer<typeof Route>;
