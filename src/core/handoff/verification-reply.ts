import { stepsOf } from '../route/wording';
import type { Item } from '../schema/item';
import type { VerifiedCapture } from '../schema/request';
import type { Session } from '../schema/session';
import type { Verification } from '../schema/verification';
import { findScreen } from '../session/session';
import { looksTheSame, verificationBrief } from '../session/verdicts';
import { shorten } from '../text';

const DIFFERENT_SCREEN = {
  verdict: 'different_screen',
  summary: 'The phone shows another screen, so nothing was matched',
  hint: 'Use fixthis_act to reach the screen of the first picture, then verify again.',
};
const NOT_REACHED = {
  verdict: 'not_reached',
  summary: 'The way to the item’s screen stopped, so nothing was matched',
  hint: 'Use fixthis_act to reach the screen of the first picture, then verify with navigate: false.',
};
const UNSURE_SCREEN_HINT =
  'Compare the two pictures. If they show different screens, use fixthis_act and verify again.';
const NOT_INSTALLED_HINT =
  'If the request was about its looks, the new build may not be installed. fixthis_status tells.';

function shortened({ changes, reasons, measurements, ...rest }: Verification): Verification {
  return {
    ...rest,
    changes: changes.map(({ what, before, after }) => ({
      what,
      before: shorten(before, 100),
      after: shorten(after, 100),
    })),
    measurements: measurements?.map(({ asked, got, ...each }) => ({
      ...each,
      asked: shorten(asked, 100),
      got: got && shorten(got, 100),
    })),
    reasons: reasons.slice(0, 3).map((reason) => shorten(reason, 100)),
  };
}

/**
 * The result of `fixthis_verify_feedback`. A capture of another screen has no verification.
 * @param brief leaves out the ids and paths, and cuts long texts
 */
export function verificationReply(
  session: Session,
  item: Item,
  { screenId, verification, stop }: Omit<VerifiedCapture, 'sessionId'>,
  brief = false,
): object {
  const about = (id: string | undefined): object => {
    const screen = findScreen(session, id);
    return {
      screenId: screen?.screenId,
      name: screen?.displayName,
      activity: screen?.activityName,
      picture: screen?.screenshot?.desktopFullPath,
    };
  };
  const finding = verification
    ? {
        ...verificationBrief(brief ? shortened(verification) : verification),
        ...(looksTheSame(verification) && { hint: NOT_INSTALLED_HINT }),
        ...(verification.caveats?.includes('unsure_screen') && { hint: UNSURE_SCREEN_HINT }),
      }
    : { ...(stop ? NOT_REACHED : DIFFERENT_SCREEN), stop };
  const steps = verification ? [] : stepsOf(findScreen(session, item.screenId) ?? {});
  // A stop can leave the steps that are still to be done, numbered from 1 after the start.
  const left = brief && stop?.step ? { stepsLeft: steps.slice(stop.step) } : { steps };
  const way = steps.length > 0 && left;
  if (brief) return { itemId: item.itemId, ...finding, ...way };
  const { sessionId } = session;
  return {
    sessionId,
    itemId: item.itemId,
    ...finding,
    ...way,
    before: about(item.screenId),
    after: about(screenId),
  };
}
