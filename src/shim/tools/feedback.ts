import * as z from 'zod';
import { RuleError } from '../../core/errors';
import { compactMarkdown } from '../../core/handoff/compact';
import { detailedMarkdown } from '../../core/handoff/precise';
import type { Item } from '../../core/schema/item';
import { Outcome } from '../../core/schema/web';
import type { AgentAction } from '../../core/session/agent-records';
import {
  feedbackList,
  scopeSession,
  sessionReply,
  withStaleness,
} from '../../core/session/agent-view';
import { currentRound, isReworded } from '../../core/session/rounds';
import { summarize } from '../../core/session/session';
import {
  findItem,
  invalidParams,
  itemId,
  json,
  markdown,
  sessionId,
  tool,
  type Block,
  type Call,
  type Tool,
} from './tool';

const includeAll = z
  .boolean()
  .default(false)
  .describe('Also include unsent, resolved and declined items.');

/** An outcome answers the request as the agent read it, and must not settle one that it has never seen. */
async function act(
  { project, held }: Call,
  ids: { sessionId?: string; itemId: string },
  action: AgentAction,
): Promise<Block[]> {
  const { folder, item } = await findItem(project, ids);
  const read = action.kind === 'outcome' ? held.get(item.itemId) : undefined;
  const isBehind = (now: Item): boolean =>
    read !== undefined && isReworded(read, now) && currentRound(read) !== currentRound(now);
  const updated =
    (await project.record(folder, item.itemId, action, (now) =>
      currentRound(read && isBehind(now) ? read : now),
    )) ?? item;
  if (isBehind(updated)) {
    throw new RuleError(
      'REQUEST_CHANGED',
      'The reviewer changed this request while you worked on it. Your summary is in its thread, and it is still open. Read it again with fixthis_read_feedback.',
    );
  }
  if (action.kind === 'claim') held.set(item.itemId, updated);
  else held.delete(item.itemId);
  const { items } = await project.presented({ ...folder.session, items: [updated] });
  return items.map((each) => json(withStaleness(each)));
}

export const FEEDBACK_TOOLS: Tool[] = [
  tool({
    name: 'fixthis_list_feedback_sessions',
    description:
      "Lists this project's feedback sessions, newest first, with counts of their items. A session is one review of an Android app.",
    effect: 'reads',
    input: z.object({
      packageName: z.string().optional().describe('Only sessions about this application id.'),
      includeClosed: z.boolean().default(false).describe('Also list closed sessions.'),
    }),
    async run({ packageName, includeClosed }, { project }) {
      const { tree } = project;
      const { folders, skipped } = await project.folders();
      const sessions = folders
        .map(({ session }) => ({ ...summarize(session), projectRoot: tree.root }))
        .filter((session) => includeClosed || session.status !== 'closed')
        .filter((session) => !packageName || session.packageName === packageName);
      const skippedSessions = skipped.map((entry) => ({
        ...entry,
        path: tree.absolute(entry.path),
      }));
      return [json({ projectRoot: tree.root, sessions, skippedSessions })];
    },
  }),

  tool({
    name: 'fixthis_list_feedback',
    description:
      'Lists the change requests that a reviewer sent and that are not finished, with their statuses. To start on one, fixthis_next_feedback is quicker.',
    effect: 'reads',
    input: z.object({ sessionId, includeAll }),
    async run(args, { project }) {
      return [json(feedbackList(await project.session(args.sessionId), args.includeAll))];
    },
  }),

  tool({
    name: 'fixthis_read_feedback',
    description:
      'Returns requests in full, with the element each points at, its likely source lines, its thread and evidence, and the paths of its screenshot and crop, as JSON and then as Markdown. Pass itemId for a much shorter reply.',
    effect: 'reads',
    input: z.object({
      sessionId,
      itemId: itemId.optional(),
      detailMode: z
        .enum(['compact', 'precise', 'full'])
        .default('precise')
        .describe('The form of the Markdown. Compact has ids and picture paths.'),
      includeAll,
      includeTrees: z
        .boolean()
        .default(false)
        .describe("Keeps every screen's node tree, even where that takes the reply past 60 KB."),
    }),
    async run(args, { project, held }) {
      const { itemId: only, detailMode } = args;
      const folder =
        only === undefined
          ? await project.folder(args.sessionId)
          : (await findItem(project, { ...args, itemId: only }, invalidParams)).folder;
      const session = await project.presented(scopeSession(folder.session, args));
      for (const item of session.items) if (held.has(item.itemId)) held.set(item.itemId, item);
      const text =
        detailMode === 'compact'
          ? compactMarkdown(session, { mcp: true })
          : detailedMarkdown(session, detailMode);
      return [
        json(sessionReply(session, { includeTrees: args.includeTrees, beside: text })),
        markdown(text),
      ];
    },
  }),

  tool({
    name: 'fixthis_claim_feedback',
    description:
      'Marks an item as in progress, which the reviewer sees. Call it before you start on an item that fixthis_next_feedback did not give you.',
    effect: 'writes',
    input: z.object({
      sessionId,
      itemId,
      agentNote: z.string().optional().describe('What you plan to do, for the reviewer.'),
    }),
    run: (args, call) => act(call, args, { kind: 'claim', text: args.agentNote }),
  }),

  tool({
    name: 'fixthis_resolve_feedback',
    description:
      'Records the outcome of an item: resolved once it is changed, wont_fix with a reason, or needs_clarification with a question. The answer comes back through fixthis_next_feedback.',
    effect: 'writes',
    input: z.object({
      sessionId,
      itemId,
      status: Outcome,
      summary: z
        .string()
        .optional()
        .describe('What you changed, ask or decided, for the reviewer.'),
    }),
    run: (args, call) =>
      act(call, args, { kind: 'outcome', status: args.status, text: args.summary }),
  }),

  tool({
    name: 'fixthis_reply_feedback',
    description:
      "Adds a message to an item's thread, such as progress, and leaves its status alone. To ask something, resolve it as needs_clarification.",
    effect: 'writes',
    input: z.object({
      sessionId,
      itemId,
      message: z.string().trim().min(1).describe('Plain text for the reviewer.'),
    }),
    async run(args, { project }) {
      const { folder } = await findItem(project, args);
      const { status, thread } =
        (await project.record(folder, args.itemId, { kind: 'reply', text: args.message })) ?? {};
      return [json({ sessionId: folder.session.sessionId, itemId: args.itemId, status, thread })];
    },
  }),
];
