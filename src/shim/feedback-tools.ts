import * as z from 'zod';
import { InputError } from '../core/errors';
import { recordAgentAction } from '../core/files/agent-folder';
import { readFolders } from '../core/files/read-folder';
import { compactMarkdown } from '../core/handoff/compact';
import { detailedMarkdown } from '../core/handoff/precise';
import { Outcome } from '../core/schema/web';
import type { AgentAction } from '../core/session/agent-records';
import { feedbackList, scopeSession, withStaleness } from '../core/session/agent-view';
import { summarize } from '../core/session/session';
import type { Project } from './project';
import { invalidParams, json, markdown, tool, type TextBlock, type Tool } from './tool';

const sessionId = z.string().optional().describe('Leave out for the current feedback session.');
const itemId = z.string().describe('An id from fixthis_list_feedback or the handoff.');
const includeAll = z
  .boolean()
  .default(false)
  .describe('Also include unsent, resolved and declined items.');

function unknownItem(id: string): string {
  return `Unknown item ${id}. See fixthis_list_feedback for the ids.`;
}

async function act(
  project: Project,
  target: { sessionId?: string; itemId: string },
  action: AgentAction,
): Promise<TextBlock[]> {
  const session = await project.session(target.sessionId, target.itemId);
  if (!session.items.some((item) => item.itemId === target.itemId)) {
    throw new InputError(unknownItem(target.itemId));
  }
  const ids = { sessionId: session.sessionId, itemId: target.itemId };
  const item = await recordAgentAction(project.tree, ids, action, Date.now());
  const { items } = project.located(await project.source.attach({ ...session, items: [item] }));
  return items.map((each) => json(withStaleness(each)));
}

export const FEEDBACK_TOOLS: Tool[] = [
  tool({
    name: 'fixthis_list_feedback_sessions',
    description:
      "Lists this project's feedback sessions, newest first, with counts of their items. A session is one review of an Android app.",
    readOnly: true,
    input: z.object({
      packageName: z.string().optional().describe('Only sessions about this application id.'),
      includeClosed: z.boolean().default(false).describe('Also list closed sessions.'),
    }),
    async run({ packageName, includeClosed }, project) {
      const { tree } = project;
      const { folders, skipped } = await readFolders(tree);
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
      'Lists the change requests that a reviewer sent and that are not finished. Start here, then take each through fixthis_claim_feedback, fixthis_read_feedback and fixthis_resolve_feedback.',
    readOnly: true,
    input: z.object({ sessionId, includeAll }),
    async run(args, project) {
      return [json(feedbackList(await project.session(args.sessionId), args.includeAll))];
    },
  }),

  tool({
    name: 'fixthis_read_feedback',
    description:
      'Returns requests with the element each points at, its likely source lines, and the paths of its screenshot and crop, as JSON and then as Markdown. Open the pictures before you edit. Pass itemId for a much shorter reply.',
    readOnly: true,
    input: z.object({
      sessionId,
      itemId: itemId.optional(),
      detailMode: z
        .enum(['compact', 'precise', 'full'])
        .default('precise')
        .describe('The form of the Markdown. Compact has ids and picture paths.'),
      includeAll,
    }),
    async run(args, project) {
      const whole = await project.session(args.sessionId, args.itemId);
      const session = project.located(await project.source.attach(scopeSession(whole, args)));
      if (args.itemId !== undefined && session.items.length === 0) {
        throw invalidParams(unknownItem(args.itemId));
      }
      return [
        json({ ...session, items: session.items.map(withStaleness) }),
        markdown(
          args.detailMode === 'compact'
            ? compactMarkdown(session, { mcp: true })
            : detailedMarkdown(session, args.detailMode),
        ),
      ];
    },
  }),

  tool({
    name: 'fixthis_claim_feedback',
    description: 'Marks an item as in progress. Call it before you start on the change.',
    readOnly: false,
    input: z.object({
      sessionId,
      itemId,
      agentNote: z.string().optional().describe('What you plan to do, for the reviewer.'),
    }),
    run: (args, project) => act(project, args, { kind: 'claim', text: args.agentNote }),
  }),

  tool({
    name: 'fixthis_resolve_feedback',
    description:
      'Records the outcome of an item: resolved once it is changed, needs_clarification with a question, or wont_fix with a reason.',
    readOnly: false,
    input: z.object({
      sessionId,
      itemId,
      status: Outcome,
      summary: z
        .string()
        .optional()
        .describe('What you changed, ask or decided, for the reviewer.'),
    }),
    run: (args, project) =>
      act(project, args, { kind: 'outcome', status: args.status, text: args.summary }),
  }),
];
