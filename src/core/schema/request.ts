import * as z from 'zod';
import { DisplayChange } from './display';
import { Id, millis, optional, optionalText } from './fields';
import { Root } from './node';
import { EvidencePreset } from './runtime-evidence';
import { CaptureError } from './screen';
import { Verification } from './verification';

/** An application id. It goes into a shell line, quoted. */
export const PackageName = z.string().regex(/^[A-Za-z][\w.]{0,254}$/, 'not an application id');

export const Direction = z.enum(['up', 'down', 'left', 'right']);
export type Direction = z.infer<typeof Direction>;

export const Navigation = z.object({
  action: z.enum(['back', 'tap', 'swipe']),
  x: optional(z.number().nonnegative()),
  y: optional(z.number().nonnegative()),
  direction: optional(Direction),
  distance: optional(z.number().positive()),
  itemId: optional(Id),
  captureAfter: z.boolean().default(true),
});
export type Navigation = z.infer<typeof Navigation>;

/** An element by its reference in a recent look or by its label, or a point of the screen. */
export const TapTarget = z.union([
  z.object({ ref: z.string() }),
  z.object({ text: z.string() }),
  z.object({ x: z.number().nonnegative(), y: z.number().nonnegative() }),
]);
export type TapTarget = z.infer<typeof TapTarget>;

export const ActStep = z.discriminatedUnion('action', [
  z.object({ action: z.enum(['tap', 'long_press']), target: TapTarget }),
  z.object({ action: z.literal('type'), text: z.string(), into: optional(TapTarget) }),
  z.object({
    action: z.literal('scroll'),
    /** Where the content that comes into view lies. */
    direction: Direction,
    until: optionalText,
    ref: optionalText,
  }),
  z.object({ action: z.literal('back') }),
  z.object({ action: z.literal('launch'), restart: z.boolean() }),
  z.object({ action: z.literal('open_link'), url: z.string() }),
  /** With nothing to change, it restores the phone. */
  z.object({ action: z.literal('set'), change: DisplayChange }),
  z.object({ action: z.literal('go_to'), sessionId: Id, itemId: Id }),
]);
export type ActStep = z.infer<typeof ActStep>;

const sessionId = optional(Id);

/** All that an agent can ask of the page. None of it is shell text. */
export const PageAction = z.discriminatedUnion('kind', [
  z.object({ kind: z.literal('status'), packageName: optional(PackageName) }),
  z.object({ kind: z.literal('inspect') }),
  z.object({ kind: z.literal('capture'), sessionId }),
  z.object({ kind: z.literal('navigate'), sessionId, navigation: Navigation }),
  z.object({ kind: z.literal('collect'), sessionId: Id, itemId: Id, preset: EvidencePreset }),
  z.object({ kind: z.literal('verify'), sessionId: Id, itemId: Id, launch: z.boolean() }),
  // A kind of its own, because an older page would drop a flag on `verify` without a word.
  z.object({ kind: z.literal('visit'), sessionId: Id, itemId: Id, launch: z.boolean() }),
  z.object({
    kind: z.literal('look'),
    sessionId,
    page: z.int().min(1),
    suggestions: optional(z.boolean()),
  }),
  z.object({ kind: z.literal('act'), sessionId, steps: z.array(ActStep) }),
  z.object({ kind: z.literal('release') }),
]);
export type PageAction = z.infer<typeof PageAction>;

/** One file in `.fixthis/requests/`. */
export const PageRequest = z.object({
  version: z.literal(1),
  /** The owner that should answer. Without one, any page may. */
  to: optionalText,
  /** A page that has not accepted it by then never acts on it. */
  deadlineEpochMillis: millis,
  action: z.unknown(),
  /** The page's last `beat`, sent back to show that the shim still waits. An older shim sends none. */
  beat: optional(z.int()),
});
export type PageRequest = z.infer<typeof PageRequest>;

/** The file of the same name in `.fixthis/responses/`. */
export const PageResponse = z.discriminatedUnion('state', [
  // `beat` counts up while the page is at work.
  z.object({ state: z.literal('accepted'), beat: optional(z.int()), progress: optionalText }),
  z.object({ state: z.literal('done'), result: z.unknown() }),
  z.object({ state: z.literal('failed'), message: z.string() }),
]);
export type PageResponse = z.infer<typeof PageResponse>;

export const AppStatus = z.object({
  installed: z.boolean(),
  running: z.boolean(),
  inFront: z.boolean(),
  locked: z.boolean(),
  installedAtEpochMillis: optional(millis),
});
export type AppStatus = z.infer<typeof AppStatus>;

export const PhoneStatus = z.object({
  packageName: z.string(),
  app: AppStatus,
  activity: optionalText,
  rootsCount: z.int(),
  sidekickConnected: z.boolean(),
  simulated: optional(z.boolean()),
});
export type PhoneStatus = z.infer<typeof PhoneStatus>;

export const PhoneRelease = z.object({ released: z.boolean(), message: z.string() });

export const Inspection = z.object({
  activity: optionalText,
  roots: z.array(Root),
  errors: z.array(CaptureError),
});
export type Inspection = z.infer<typeof Inspection>;

export const StoredCapture = z.object({ sessionId: Id, screenId: Id });
export type StoredCapture = z.infer<typeof StoredCapture>;

/** Why the page did not reach an item's screen. */
export const RouteStop = z.object({
  step: optional(z.int()),
  steps: z.int(),
  reason: z.string(),
  message: z.string(),
});
export type RouteStop = z.infer<typeof RouteStop>;

export const VerifiedCapture = z.object({
  sessionId: Id,
  /** Absent only after a stop that left no capture. */
  screenId: optional(Id),
  /** Also given when it did not take the place of a stored one. */
  verification: optional(Verification),
  stop: optional(RouteStop),
});
export type VerifiedCapture = z.infer<typeof VerifiedCapture>;

/** What an agent sees of the phone, with the reviewer's covers on it. */
export const Look = z.object({
  packageName: optionalText,
  activity: optionalText,
  width: z.number(),
  height: z.number(),
  notes: z.array(z.string()),
  outline: z.string(),
  /** One line for each, and for what could not be checked. Only if they were asked for. */
  suggestions: optional(z.array(z.string())),
  page: z.int(),
  pages: z.int(),
  /** A PNG in base64, at the screen's size. */
  picture: optionalText,
});
export type Look = z.infer<typeof Look>;

export const Acted = z.object({
  /** The steps that were completed, in words. */
  done: z.array(z.string()),
  /** Why the step after those failed. */
  failure: optionalText,
  look: optional(Look),
  /** Why there is no look. */
  lookFailure: optionalText,
});
export type Acted = z.infer<typeof Acted>;
