import * as z from 'zod';
import { Id, millis, optional, optionalText } from './fields';
import { ItemExtras, ItemStatus } from './item';
import { Attachment } from './runtime-evidence';
import { ScreenExtras } from './screen';
import { SessionExtras } from './session';
import { FORMAT_VERSION } from './version';

/** The owner of a folder that the shim unpacked. Any other owner is a browser database's id. */
export const SHIM_OWNER = 'shim';

/** Stands for the owner of a folder that has no `web.json`. */
export const UPSTREAM_OWNER = 'upstream';

/** `web.json`: what `session.json` has no field for. */
export const WebFile = z.object({
  version: z.int().min(1).max(FORMAT_VERSION),
  owner: z.string(),
  session: SessionExtras,
  screens: z.record(z.string(), ScreenExtras),
  items: z.record(z.string(), ItemExtras),
});
export type WebFile = z.infer<typeof WebFile>;

export const Outcome = ItemStatus.extract(['resolved', 'needs_clarification', 'wont_fix']);
export type Outcome = z.infer<typeof Outcome>;

const record = {
  version: z.literal(1),
  itemId: Id,
  batchId: Id,
  n: z.int32().nonnegative(),
  createdAtEpochMillis: millis,
  text: optionalText,
  /** The MCP server that made a claim or an outcome. Format 1 has none. */
  serverId: optional(Id),
};

/** One file in `agent/`. It is written once and never changed. */
export const AgentRecord = z.discriminatedUnion('kind', [
  z.object({ ...record, kind: z.literal('claim') }),
  z.object({
    ...record,
    kind: z.literal('outcome'),
    status: Outcome,
    /** It came when the item was no longer this agent's to settle, so it sets no status. */
    late: optional(z.boolean()),
  }),
  z.object({ ...record, kind: z.literal('reply') }),
  z.object({ ...record, kind: z.literal('note'), attachment: Attachment }),
]);
export type AgentRecord = z.infer<typeof AgentRecord>;

/** `.fixthis/shim.json`: what the page can learn only from a shim. */
export const ShimFile = z.object({
  version: z.literal(1),
  projectRoot: z.string(),
  seenAtEpochMillis: millis,
  /** An agent is waiting for the next request until then. */
  waitingUntilEpochMillis: optional(millis),
});
export type ShimFile = z.infer<typeof ShimFile>;

/** `.fixthis/servers/<serverId>.json`: one MCP server's heartbeat. */
export const ServerFile = z.object({
  version: z.literal(1),
  seenAtEpochMillis: millis,
  pid: z.int(),
  /** The computer, or container, in which `pid` names this server. */
  pidSpace: z.string(),
  ended: optional(z.boolean()),
});
export type ServerFile = z.infer<typeof ServerFile>;

/** How a page stands with a session's folder: not yet written, its own, or another owner's. */
export type Ownership = 'new' | 'owned' | 'foreign';
