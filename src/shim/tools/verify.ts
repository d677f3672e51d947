import * as z from 'zod';
import { StoredCapture } from '../../core/schema/request';
import type { Screen } from '../../core/schema/screen';
import { looksTheSame, verificationBrief } from '../../core/session/verdicts';
import { ask, pageFor } from '../page-link';
import { NEEDS_PAGE } from './phone';
import { screenImage } from './pictures';
import { findItem, itemId, json, sessionId, tool, type Tool } from './tool';

const DIFFERENT_SCREEN = {
  verdict: 'different_screen',
  summary: 'The phone shows another screen, so nothing was matched',
  hint: 'Use fixthis_navigate_app to reach the screen of the first picture, then verify again.',
};

function about(screen: Screen | undefined): object {
  return {
    screenId: screen?.screenId,
    activity: screen?.activityName,
    picture: screen?.screenshot?.desktopFullPath,
  };
}

export const VERIFY_TOOLS: Tool[] = [
  tool({
    name: 'fixthis_verify_feedback',
    description: `Checks your work before you resolve an item. Captures the phone, finds the item's element again, and returns what changed, with the pictures from before and after. Install your build first; fixthis_release_phone frees the phone for that. ${NEEDS_PAGE}`,
    effect: 'writes',
    input: z.object({
      sessionId,
      itemId,
      launch: z.boolean().default(true).describe('Starts the app if it is not in front.'),
    }),
    async run(args, { project, signal }) {
      const { folder, item } = await findItem(project, args);
      const { sessionId } = folder.session;
      const action = {
        kind: 'verify',
        sessionId,
        itemId: item.itemId,
        launch: args.launch,
      } as const;
      const { screenId } = StoredCapture.parse(
        await ask(project.tree, action, signal, pageFor(folder)),
      );
      const { items, screens } = project.located(await project.session(sessionId));
      const verification = items
        .find((other) => other.itemId === item.itemId)
        ?.verifications?.find((each) => each.screenId === screenId);
      const [before, after] = [item.screenId, screenId].map((id) =>
        about(screens.find((screen) => screen.screenId === id)),
      );
      const unchanged = verification &&
        looksTheSame(verification) && {
          hint: 'If the request was about its looks, the new build may not be installed. fixthis_status tells.',
        };
      return [
        json({
          sessionId,
          itemId: item.itemId,
          ...(verification ? verificationBrief(verification) : DIFFERENT_SCREEN),
          ...unchanged,
          before,
          after,
        }),
        ...(await screenImage(project, sessionId, item.screenId, item.target.boundsInWindow)),
        ...(await screenImage(project, sessionId, screenId, verification?.boundsInWindow)),
      ];
    },
  }),
];
