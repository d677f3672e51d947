import * as z from 'zod';
import { InputError } from '../../core/errors';
import { present } from '../../core/lists';
import {
  Inspection,
  PackageName,
  PhoneStatus,
  StoredCapture,
  type PageAction,
} from '../../core/schema/request';
import { NavigationResult, type Screen } from '../../core/schema/screen';
import { UNKNOWN_PACKAGE } from '../../core/schema/session';
import { assertOpen } from '../../core/session/agent-records';
import { ask, pageFor, pageOwning } from '../page-link';
import { findItem, invalidParams, json, sessionId, tool, type Call, type Tool } from './tool';

export const NEEDS_PAGE = 'Needs the open page, with "Let the agent use the phone" on.';
const packageName = PackageName.optional().describe(
  "The app's id. Leave out for the app under review.",
);

export async function inspect(call: Call): Promise<Inspection> {
  const screen = Inspection.parse(await ask(call.project.tree, { kind: 'inspect' }, call.signal));
  call.latest.screen = screen;
  return screen;
}

export async function phoneStatus({ project, signal, latest }: Call, named?: string) {
  const reviewed = (await project.current())?.session.packageName;
  const known =
    named ?? project.flaggedPackage ?? (reviewed === UNKNOWN_PACKAGE ? undefined : reviewed);
  const status = PhoneStatus.parse(
    await ask(project.tree, { kind: 'status', packageName: known }, signal),
  );
  const { packageName, app, activity, rootsCount, sidekickConnected, simulated } = status;
  const installedAt = app.installedAtEpochMillis;
  const sourceIndexAvailable = (await project.source.files()).length > 0;
  const newer =
    installedAt && !simulated
      ? await project.source.changedSince(installedAt, project.tree.root)
      : [];
  const bridge = {
    activity,
    rootsCount,
    sourceIndexAvailable,
    keyguardLocked: app.locked,
    appForeground: app.inFront,
    installEpochMillis: installedAt,
  };
  latest.status = { packageName, status: bridge };
  return {
    deviceConnected: true,
    simulated,
    packageName,
    appInstalled: app.installed,
    appRunning: app.running,
    sidekickConnected,
    currentActivity: activity,
    composeRoots: rootsCount,
    sourceIndexAvailable,
    installStale: newer.length > 0,
    ...(newer.length > 0 && {
      installStaleReason: `Source files changed after the app was installed: ${newer.length}.`,
      installStaleHint: 'Build and install the app again before you judge a change.',
    }),
    installedAtEpochMillis: installedAt,
    newerSourceFiles: newer.slice(0, 3),
    bridge,
  };
}

/** With no session named, and none that a page holds, the page stores into the one it shows. */
async function askToStore(
  { project, signal }: Call,
  named: string | undefined,
  action: (sessionId?: string) => PageAction,
): Promise<unknown> {
  const folder = named === undefined ? await project.current() : await project.folder(named);
  const owner = folder && named !== undefined ? pageFor(folder) : pageOwning(folder);
  if (folder && owner) assertOpen(folder.session);
  return ask(project.tree, action(owner && folder?.session.sessionId), signal, owner);
}

async function storedScreen({ project, latest }: Call, stored: StoredCapture): Promise<Screen> {
  const whole = await project.session(stored.sessionId);
  const screens = whole.screens.filter(({ screenId }) => screenId === stored.screenId);
  const [screen] = (await project.presented({ ...whole, screens, items: [] })).screens;
  if (!screen)
    throw new InputError('The page captured the screen, and it is not in this folder. Try again.');
  latest.screen = screen;
  return screen;
}

export const PHONE_TOOLS: Tool[] = [
  tool({
    name: 'fixthis_status',
    description: `Says whether the phone is connected, the app is running and in front, and its install is older than the source. ${NEEDS_PAGE}`,
    effect: 'reads',
    input: z.object({ packageName }),
    run: async (args, call) => [json(await phoneStatus(call, args.packageName))],
  }),

  tool({
    name: 'fixthis_get_current_screen',
    description: `Returns the activity and the node tree that the phone shows now, and stores nothing. For a picture, use fixthis_capture_screen. ${NEEDS_PAGE}`,
    effect: 'reads',
    input: z.object({
      packageName,
      includeScreenshot: z.boolean().optional().describe('Ignored.'),
      includeSemantics: z.boolean().optional().describe('Ignored.'),
      maxNodes: z.int().optional().describe('Ignored.'),
    }),
    run: async (_, call) => [json({ screen: await inspect(call) })],
  }),

  tool({
    name: 'fixthis_verify_ui_change',
    description: `Checks whether some text or description on the phone's screen now contains expectedText, in any letter case. ${NEEDS_PAGE}`,
    effect: 'reads',
    input: z.object({
      packageName,
      expectedText: z.string().min(1),
      role: z.string().optional().describe('Only repeated in the result.'),
    }),
    async run({ expectedText, role }, call) {
      const { roots, errors } = await inspect(call);
      if (roots.length === 0)
        throw new InputError(
          errors.map(({ message }) => message).join(' ') || 'The screen has no elements.',
        );
      const wanted = expectedText.trim().toLowerCase();
      const matchedText = roots
        .flatMap((root) => [...root.mergedNodes, ...root.unmergedNodes])
        .flatMap((node) => [...node.text, ...node.contentDescription])
        .find((label) => wanted && label.toLowerCase().includes(wanted));
      const found = matchedText !== undefined;
      const message = found ? undefined : 'No text or description on this screen contains it.';
      return [
        json({
          found,
          matchingNodes: present([found && { text: matchedText, role }]),
          bridge: { verified: found, expectedText, matchedText, message },
        }),
      ];
    },
  }),

  tool({
    name: 'fixthis_capture_screen',
    description: `Captures the phone's picture and node tree into the feedback session, and returns them with the picture's path. ${NEEDS_PAGE}`,
    effect: 'writes',
    input: z.object({ sessionId }),
    async run(args, call) {
      const stored = StoredCapture.parse(
        await askToStore(call, args.sessionId, (sessionId) => ({ kind: 'capture', sessionId })),
      );
      return [json({ sessionId: stored.sessionId, screen: await storedScreen(call, stored) })];
    },
  }),

  tool({
    name: 'fixthis_release_phone',
    description: `Makes the page let go of the phone's USB connection, so that adb can install your build. The page takes it back at your next phone tool. ${NEEDS_PAGE}`,
    effect: 'writes',
    input: z.object({}),
    run: async (_, { project, signal }) => [
      json(
        await ask(project.tree, { kind: 'release' }, signal, pageOwning(await project.current())),
      ),
    ],
  }),

  tool({
    name: 'fixthis_navigate_app',
    description: `Taps, swipes or presses Back on the reviewer's phone, then captures the screen. Points are pixels of a captured picture. ${NEEDS_PAGE}`,
    effect: 'phone',
    input: z.strictObject({
      sessionId,
      action: z.enum(['back', 'tap', 'swipe']),
      x: z.number().nonnegative().optional().describe('For tap.'),
      y: z.number().nonnegative().optional().describe('For tap.'),
      itemId: z
        .string()
        .optional()
        .describe("For tap, in place of x and y: taps that item's element wherever it now is."),
      direction: z
        .enum(['up', 'down', 'left', 'right'])
        .optional()
        .describe('For swipe: where the finger moves, from the centre.'),
      distance: z
        .number()
        .positive()
        .optional()
        .describe('For swipe, in pixels. The default is 0.6 of the shorter side.'),
      captureAfter: z.boolean().default(true),
    }),
    async run({ sessionId: given, ...navigation }, call) {
      const { action, x, y, direction, itemId } = navigation;
      const placed =
        itemId === undefined
          ? x !== undefined && y !== undefined
          : x === undefined && y === undefined;
      if (action === 'tap' ? !placed : itemId !== undefined)
        throw invalidParams('A tap, and only a tap, needs either x and y or an itemId.');
      const named =
        itemId === undefined
          ? given
          : (await findItem(call.project, { sessionId: given, itemId })).folder.session.sessionId;
      if (action === 'swipe' && !direction) throw invalidParams('A swipe needs a direction.');
      const answer = await askToStore(call, named, (sessionId) => ({
        kind: 'navigate',
        sessionId,
        navigation,
      }));
      const { screenId, ...result } = NavigationResult.extend(StoredCapture.partial().shape).parse(
        answer,
      );
      const { sessionId } = result;
      return [
        json({
          ...result,
          screen: sessionId && screenId && (await storedScreen(call, { sessionId, screenId })),
        }),
      ];
    },
  }),
];
