import * as z from 'zod';
import { PackageName } from '../../../core/schema/request';
import {
  captureScreen,
  findText,
  inspect,
  navigate,
  phoneStatus,
  releasePhone,
  verifyItem,
} from '../../../workflows/agent/phone';
import { illustrated, json, screenJson } from './reply';
import { badArgument, itemId, sessionId, tool, type Tool } from './tool';

const NEEDS_PAGE = 'Needs the open page, with "Let the agent use the phone" on.';
const packageName = PackageName.optional().describe(
  "The app's id. Leave out for the app under review.",
);

export function verifyInput(navigates: boolean) {
  return z.object({
    sessionId,
    itemId,
    launch: z.boolean().default(true).describe('Starts the app if it is not in front.'),
    navigate: z
      .boolean()
      .default(navigates)
      .describe(
        "First goes to the item's screen by the reviewer's steps, which can restart the app.",
      ),
  });
}

export const PHONE_TOOLS: Tool[] = [
  tool({
    name: 'fixthis_status',
    description: `Says whether the phone is connected and unlocked, the app is running and in front, and its install is older than the source.`,
    effect: 'reads',
    input: z.object({ packageName }),
    run: async (args, call) => json(await phoneStatus(call, args.packageName)),
  }),

  tool({
    name: 'fixthis_get_current_screen',
    description: `Returns the activity and the node tree that the phone shows now, and stores nothing. fixthis_look is far shorter, and has a picture. ${NEEDS_PAGE}`,
    effect: 'reads',
    input: z.object({
      packageName,
      includeScreenshot: z.boolean().optional().describe('Ignored.'),
      includeSemantics: z.boolean().optional().describe('Ignored.'),
      maxNodes: z.int().optional().describe('Ignored.'),
    }),
    run: async (_, call) => screenJson({ screen: await inspect(call) }),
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
    run: async (args, call) => screenJson(await findText(call, args.expectedText, args.role)),
  }),

  tool({
    name: 'fixthis_capture_screen',
    description: `Captures the phone's picture and node tree into the feedback session, and returns them with the picture's path. ${NEEDS_PAGE}`,
    effect: 'writes',
    input: z.object({ sessionId }),
    run: async (args, call) => screenJson(await captureScreen(call, args.sessionId)),
  }),

  tool({
    name: 'fixthis_release_phone',
    description: `Makes the page let go of the phone's USB connection, so that adb can install your build. The page takes it back at your next phone tool.`,
    effect: 'writes',
    input: z.object({}),
    async run(_, call) {
      return json(await releasePhone(call));
    },
  }),

  tool({
    name: 'fixthis_navigate_app',
    description: `Taps, swipes or presses Back on the reviewer's phone, then captures the screen. Points are pixels of the screen, not of a shrunk picture. ${NEEDS_PAGE}`,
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
    async run({ sessionId, ...navigation }, call) {
      const { action, x, y, direction, itemId } = navigation;
      // A model fills the point with zeros when it means the item.
      const hasOneTarget = itemId === undefined ? x !== undefined && y !== undefined : !x && !y;
      if (action === 'tap' ? !hasOneTarget : itemId !== undefined)
        throw badArgument('A tap, and only a tap, needs either x and y or an itemId.');
      if (action === 'swipe' && !direction) throw badArgument('A swipe needs a direction.');
      return screenJson(await navigate(call, navigation, sessionId));
    },
  }),

  tool({
    name: 'fixthis_verify_feedback',
    description: `Checks your work before you resolve an item. Captures the phone, finds the item's element again, and returns what changed, with the pictures from before and after. Install your build first; fixthis_release_phone frees the phone for that. ${NEEDS_PAGE}`,
    effect: 'writes',
    input: verifyInput(false),
    run: async (args, call) => illustrated(await verifyItem(call, args)),
  }),
];
