import { resolve } from 'node:path';
import * as z from 'zod';
import { PackageName } from '../../core/schema/request';
import { UNKNOWN_PACKAGE } from '../../core/schema/session';
import { feedbackList, sessionReply } from '../../core/session/agent-view';
import { json, tool, type Tool } from './tool';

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
      let relayProblem: string | undefined;
      const { ensureServed } = await import('../serve');
      const address = await ensureServed({
        ...serving,
        onRelayProblem: (message) => (relayProblem = message),
      });
      const current = newSession ? undefined : (await project.current(packageName))?.session;
      const fits =
        current?.status !== 'closed' &&
        current?.packageName === (packageName ?? current?.packageName);
      const resumed = named ?? (fits ? current : undefined);
      const session =
        resumed ??
        (await project.createSession(
          packageName ?? (await project.packageName()) ?? UNKNOWN_PACKAGE,
        ));
      project.choose(session.sessionId);
      return [
        json({
          sessionId: session.sessionId,
          packageName: session.packageName,
          projectRoot: project.tree.root,
          consoleUrl: `${address}#session=${session.sessionId}`,
          relayProblem,
          resumed: resumed !== undefined,
          session: sessionReply(await project.presented(session)),
        }),
      ];
    },
  }),

  tool({
    name: 'fixthis_import_bundle',
    description:
      'Loads a .fixthis.zip that a reviewer exported, or the folder that it unzips to, and lists its open requests. Loading one twice changes nothing. "fixthis-web export" makes the bundle that takes your outcomes back.',
    effect: 'writes',
    input: z.object({ path: z.string().min(1).describe('Absolute, or relative to the project.') }),
    async run({ path }, { project }) {
      const { loadBundle } = await import('../bundle-files');
      const {
        plans: [plan],
        problems,
      } = await loadBundle(project, resolve(project.tree.root, path));
      return [
        json({
          outcome: plan?.outcome,
          problems,
          ...feedbackList(await project.session(plan?.sessionId), false),
        }),
      ];
    },
  }),
];
