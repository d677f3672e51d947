import * as z from 'zod';
import { Id, millis, optional, optionalText } from './fields';
import { Root } from './node';
import { EvidencePreset } from './runtime-evidence';
import { CaptureError } from './screen';
import { Verification } from './verification';

/** An application id. It goes into a shell line, quoted. */
export const PackageName = z.string().regex(/^[A-Za-z][\w.]{0,254}$/, 'not an application id');

export const Navigation = z.object({
  action: z.enum(['back', 'tap', 'swipe']),
  x: optional(z.number().nonnegative()),
  y: optional(z.number().nonnegative()),
  direction: optional(z.enum(['up', 'down', 'left', 'right'])),
  distance: optional(z.number().positive()),
  itemId: optional(Id),
  captureAfter: z.boolean().default(true),
});
export type Navigation = z.infer<typeof Navigation>;

const sessionId = optional(Id);

/** All that an agent can ask of the page. None of it is shell text. */
export const PageAction = z.discriminatedUnion('kind', [
  z.object({ kind: z.literal('status'), packageName: optional(PackageName) }),
  z.object({ kind: z.literal('inspect') }),
  z.object({ kind: z.literal('capture'), sessionId }),
  z.object({ kind: z.literal('navigate'), sessionId, navigation: Navigation }),
  z.object({ kind: z.literal('collect'), sessionId: Id, itemId: Id, preset: EvidencePreset }),
  z.object({ kind: z.literal('verify'), sessionId: Id, itemId: Id, launch: z.boolean() }),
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
});
export type PageRequest = z.infer<typeof PageRequest>;

/** The file of the same name in `.fixthis/responses/`. */
export const PageResponse = z.discriminatedUnion('state', [
  z.object({ state: z.literal('accepted') }),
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

export const Inspection = z.object({
  activity: optionalText,
  roots: z.array(Root),
  errors: z.array(CaptureError),
});
export type Inspection = z.infer<typeof Inspection>;

export const StoredCapture = z.object({ sessionId: Id, screenId: Id });
export type StoredCapture = z.infer<typeof StoredCapture>;

/** `verification` is also given when it did not take the place of a stored one. */
export const VerifiedCapture = StoredCapture.extend({ verification: optional(Verification) });
export type VerifiedCapture = z.infer<typeof VerifiedCapture>;
