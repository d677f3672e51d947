import { resolve } from 'node:path';
import * as z from 'zod';
import { PackageName } from '../../../core/schema/request';
import { sessionReply } from '../../../core/handoff/session-reply';
import { feedbackList } from '../../../core/session/agent-view';
import { importNotes, openSession } from '../../../workflows/agent/sessions';
import { loadBundle } from '../../disk/project';
import { json, screenJson } from './reply';
import { tool, type Tool } from './tool';

export const SETUP_TOOLS: Tool[] = [
  tool({
    name: 'fixthis_open_feedback_console',
    description:
      'Serves the page in which a person reviews the app, and returns its address as consoleUrl. Give them that address, ask them to link this project there, then wait with fixthis_next_feedback.',
    effect: 'writes',
    input: z.object({
      packageName: PackageName.optional().describe(
        "The app's id. Leave out to take it from the project.",
      ),
      sessionId: z
        .string()
        .optional()
        .describe('A session to resume. Leave out for the current one.'),
      newSession: z
        .boolean()
        .default(false)
        .describe('Starts an empty session even if one is open.'),
    }),
    async run({ packageName, sessionId, newSession }, { project, serving }) {
      const named =
        sessionId === undefined || newSession ? undefined : await project.session(sessionId);
      const { ensureServed } = await import('../../serve/server');
      const { url, relayProblem } = await ensureServed(serving);
      const { session, resumed } = await openSession(project, { named, packageName, newSession });
      return screenJson({
        sessionId: session.sessionId,
        packageName: session.packageName,
        projectRoot: project.ports.tree.root,
        consoleUrl: `${url}#session=${session.sessionId}`,
        relayProblem,
        resumed,
        session: sessionReply(await project.forAgent(session)),
      });
    },
  }),

  tool({
    name: 'fixthis_import_bundle',
    description:
      'Loads a .fixthis.zip that a reviewer exported, or the folder that it unzips to. Loading one twice changes nothing. "fixthis-web export" makes the bundle that takes your outcomes back.',
    effect: 'writes',
    input: z.object({ path: z.string().min(1).describe('Absolute, or relative to the project.') }),
    async run({ path }, { project }) {
      const { plan, problems } = await loadBundle(project, resolve(project.ports.tree.root, path));
      const list = feedbackList(await project.session(plan?.sessionId), false);
      return json({ outcome: plan?.outcome, arrived: importNotes(plan), problems, ...list });
    },
  }),
];
