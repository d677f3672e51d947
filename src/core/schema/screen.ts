import * as z from 'zod';
import { DisplaySettings } from './display';
import { flag, Id, list, millis, optional, optionalInt, optionalText, stringMap } from './fields';
import { Rect, Root } from './node';
import { Route } from './route';

export const Screenshot = z.object({
  fullPath: optionalText,
  cropPath: optionalText,
  desktopFullPath: optionalText,
  desktopCropPath: optionalText,
  width: optionalInt,
  height: optionalInt,
  captureFailedReason: optionalText,
});
export type Screenshot = z.infer<typeof Screenshot>;

export const CaptureError = z.object({ code: z.string(), message: z.string(), details: stringMap });
export type CaptureError = z.infer<typeof CaptureError>;

export { captureError, type ErrorCode } from './capture-error';

export const App = z.object({
  packageName: z.string(),
  debuggable: z.boolean(),
  versionName: optionalText,
  versionCode: optional(z.int()),
  /** Changes each time that the app is installed. */
  installId: optionalText,
});
export type App = z.infer<typeof App>;

/** In dots per inch, as a reviewer may give it. */
export const Density = z.int().min(72).max(1000);

export const Origin = z.enum(['phone', 'simulated', 'file']);
export type Origin = z.infer<typeof Origin>;

export const FingerprintCheck = z.enum(['matched', 'forced', 'unavailable']);
export type FingerprintCheck = z.infer<typeof FingerprintCheck>;

/** Fields that upstream lacks. On disk they live in `web.json`. */
export const ScreenExtras = z.object({
  /** Set on a screen that was not captured to be annotated. */
  purpose: optional(z.enum(['agent', 'verification'])),
  /** How many of such a screen's covers it took from earlier screens. */
  followedCovers: optional(z.number()),
  /** The name that was read from the screen. Any other `displayName` was given by a person or a file. */
  title: optionalText,
  deviceSerial: optionalText,
  /** Regions that the reviewer painted out. The nodes under them have no text. */
  covers: optional(z.array(Rect)),
  origin: optional(Origin),
  app: optional(App),
  contentSignature: optionalText,
  fingerprintCheck: optional(FingerprintCheck),
  treeSource: optional(z.enum(['sidekick', 'accessibility'])),
  /** Why an app that has the sidekick was read through accessibility all the same. */
  sidekickSkipped: optionalText,
  /** What was unusual about the phone. We write each `Condition`, and read any string. */
  conditions: optional(z.array(z.string())),
  /** Absent if the phone did not say, as with an opened capture. */
  display: optional(DisplaySettings),
  route: optional(Route),
});

export const Screen = z.object({
  screenId: Id,
  capturedAtEpochMillis: millis,
  activityName: optionalText,
  displayName: z.string(),
  screenshot: optional(Screenshot),
  roots: list(Root),
  sourceIndexAvailable: flag,
  errors: list(CaptureError),
  orientation: optionalText,
  widthPx: optionalInt,
  heightPx: optionalInt,
  densityDpi: optionalInt,
  windowMode: optionalText,
  systemUiVisible: optional(z.boolean()),
  systemUiKind: optionalText,
  fingerprint: optionalText,
  ...ScreenExtras.shape,
});
export type Screen = z.infer<typeof Screen>;

export const NavigationResult = z.object({
  performed: z.boolean(),
  action: z.enum(['back', 'tap', 'swipe']),
  activityName: optionalText,
  message: optionalText,
  screen: optional(Screen),
  captureError: optionalText,
});
