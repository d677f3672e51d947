import * as z from 'zod';
import { flag, list, optional, optionalText } from '../schema/fields';
import { Root } from '../schema/node';

export const BRIDGE_VERSION = '1.3';

/** Read before anything else, because another version may have other shapes. */
export const Versioned = z.object({ bridgeProtocolVersion: optionalText });

/** The app's `files/fixthis/session.json`. */
export const SidekickFile = z.object({
  socketName: z.string().regex(/^[\w.-]{1,200}$/),
  token: z.string(),
  bridgeProtocolVersion: z.string(),
});
export type SidekickFile = z.infer<typeof SidekickFile>;

const Failure = z.object({ code: z.string(), message: z.string() });

export const BridgeReply = z.discriminatedUnion('ok', [
  z.object({ ok: z.literal(true), result: z.looseObject({}) }),
  z.object({ ok: z.literal(false), error: Failure }),
]);
export type BridgeReply = z.infer<typeof BridgeReply>;

const Inspection = z.object({ activity: optionalText, roots: list(Root), errors: list(Failure) });

/** What each method of the bridge returns. */
export const BridgeResults = {
  heartbeat: z.object({ connected: z.boolean() }),
  status: z.object({
    activity: optionalText,
    sourceIndexAvailable: flag,
    appForeground: optional(z.boolean()),
    installEpochMillis: optional(z.number()),
  }),
  inspectCurrentScreen: Inspection,
  captureScreenSnapshot: z.object({ inspection: Inspection }),
  readScreenshot: z.object({ path: z.string(), base64: z.string() }),
  readSourceIndex: z.object({
    // The source worker checks the index itself.
    sourceIndex: optional(z.looseObject({})),
    sourceIndexError: optionalText,
  }),
  verifyUiChange: z.object({ verified: z.boolean(), matchedText: optionalText }),
  performNavigation: z.object({ performed: z.boolean() }),
};
export type BridgeMethod = keyof typeof BridgeResults;
export type BridgeResult<Method extends BridgeMethod> = z.infer<(typeof BridgeResults)[Method]>;
