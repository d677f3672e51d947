import * as z from 'zod';
import { agentMarkdown } from '../../../core/handoff/agent-markdown';
import { pageLine, pagesOf } from '../../../core/handoff/reply-size';
import { scopeSession } from '../../../core/session/agent-view';
import { isOpenFor } from '../../../core/session/session';
import { readItems, takeItem } from '../../../workflows/agent/items';
import { verifyItem } from '../../../workflows/agent/phone';
import { folderToRead, includeAll, nextFeedback, waitSeconds } from './feedback';
import { verifyInput } from './phone';
import { illustrated } from './reply';
import { badArgument, itemId, page, sessionId, tool, type Tool } from './tool';

const ACKNOWLEDGEMENT_LENGTH = 400;
const VERIFICATION_LENGTH = 2000;

const next = tool({
  name: 'fixthis_next_feedback',
  description:
    "Start here. Waits for a reviewer's change request about the Android app, claims it, and returns the request, its marks (drawn in blue), its thread, the target, the steps to its screen, the likely source lines, the lines that set its properties (by file, each row starting with its line number) and a picture with the target framed in orange. Then come the screen on which it was reopened and the reviewer's attached pictures, if any. " +
    'Make the change, install it, verify, resolve, then call this again.',
  effect: 'writes',
  input: z.object({
    waitSeconds,
    itemId: z
      .string()
      .optional()
      .describe('Claims this item at once. Use it where a handoff says fixthis_claim_feedback.'),
    sessionId: z.string().optional().describe('Default: every open session.'),
  }),
  async run({ itemId: named, ...args }, call) {
    if (named === undefined) return nextFeedback(args, call);
    return illustrated(await takeItem(call, { sessionId: args.sessionId, itemId: named }));
  },
});

const read = tool({
  name: 'fixthis_read_feedback',
  description:
    'Lists the unfinished requests as Markdown, with their ids, statuses, threads, source lines and picture paths. Claims nothing. A long reply is paged.',
  effect: 'reads',
  input: z.object({
    sessionId,
    itemId: itemId.optional().describe('Only this one.'),
    includeAll,
    page,
  }),
  async run(args, { project }) {
    const { session } = await folderToRead(project, args);
    const others = (await project.openSessions.read()).filter(
      (each) => each.sessionId !== session.sessionId && isOpenFor(each, project.onlyPackage),
    );
    const pages = pagesOf(
      agentMarkdown(await readItems(project, scopeSession(session, args)), others),
    );
    const text = pages[args.page - 1];
    if (text === undefined) throw badArgument(`The last page is ${pages.length}.`);
    if (pages.length === 1) return { markdown: text };
    return { markdown: `${pageLine(args.page, pages.length, 'this again')}\n\n${text}` };
  },
});

const verify = tool({
  name: 'fixthis_verify_feedback',
  description:
    "Checks your installed work. Goes to the item's screen under its own conditions, finds its element, and returns what changed, with before and after pictures.",
  effect: 'writes',
  input: verifyInput(true),
  run: async (args, call) => ({
    ...illustrated(await verifyItem(call, { ...args, brief: true })),
    mostLength: VERIFICATION_LENGTH,
  }),
});

/** A tool that answers with only some fields of its JSON. */
function trimmed(whole: Tool, fields: string[], mostLength?: number): Tool {
  return {
    ...whole,
    async run(args, call) {
      const reply = await whole.run(args, call);
      const kept = Object.entries(reply.json ?? {}).filter(([name]) => fields.includes(name));
      return { ...reply, json: Object.fromEntries(kept), mostLength };
    },
  };
}

/** The tools of `mcp --lean`: those that an agent needs, with short replies. */
export function leanTools(all: Tool[]): Tool[] {
  const same = (name: string): Tool => {
    const found = all.find((each) => each.name === `fixthis_${name}`);
    if (!found) throw new Error(`There is no tool ${name}.`);
    return found;
  };
  const acknowledging = (name: string, ...fields: string[]): Tool =>
    trimmed(same(name), fields, ACKNOWLEDGEMENT_LENGTH);
  return [
    next,
    read,
    verify,
    acknowledging('resolve_feedback', 'itemId', 'status'),
    acknowledging('reply_feedback', 'itemId', 'status'),
    same('look'),
    same('act'),
    trimmed(same('status'), [
      ...[
        'simulated',
        'packageName',
        'appInstalled',
        'appRunning',
        'appInFront',
        'currentActivity',
      ],
      ...['locked', 'lockedHint', 'installStale', 'installStaleHint', 'newerSourceFiles'],
    ]),
    acknowledging('release_phone', 'released', 'message'),
    same('collect_runtime_evidence'),
    trimmed(same('open_feedback_console'), ['sessionId', 'consoleUrl', 'resumed', 'relayProblem']),
    trimmed(same('import_bundle'), [
      'outcome',
      'arrived',
      'problems',
      'sessionId',
      'unresolvedSentItemsCount',
    ]),
  ];
}
