import { present } from '../lists';
import type { Item } from '../schema/item';
import type { Caveat, Verification } from '../schema/verification';
import { resultLines } from '../suggestions/wording';
import { describeMeasurement, describeOthers, othersChanged } from './measured';
import { currentRound, isAccepted } from './rounds';

/** A share of changed pixels that is smaller than one stroke of a letter in a button. */
const NOISE_SHARE = 0.001;

/** The latest comparison, unless the item has gone back to the agents since. */
export function currentVerification(item: Item): Verification | undefined {
  const latest = item.verifications?.at(-1);
  return latest?.roundId === currentRound(item) ? latest : undefined;
}

/** The comparison that is shown: the one that was accepted, or else the latest. */
export function verificationOnRecord(item: Item): Verification | undefined {
  const { verifications = [], acceptedVerificationId } = item;
  return (
    verifications.find(
      ({ verificationId }) => isAccepted(item) && verificationId === acceptedVerificationId,
    ) ?? verifications.at(-1)
  );
}

function isDoubtful({ caveats = [] }: Verification): boolean {
  return caveats.includes('unsure_screen') || caveats.includes('other_record');
}

/**
 * Whether a new comparison is stored. An accepted one stays, and so does one of the item's own
 * screen when the new capture may show something else.
 */
export function mayReplace(item: Item, inDoubt: boolean): boolean {
  if (isAccepted(item) && verificationOnRecord(item)) return false;
  const current = currentVerification(item);
  return !inDoubt || !current || isDoubtful(current);
}

/** What the reviewer was looking at when they sent the item back. */
export function reopeningOf({ rounds, verifications }: Item): Verification | undefined {
  const quoted = rounds?.findLast(({ reason }) => reason === 'reopen')?.verificationId;
  return verifications?.find(({ verificationId }) => verificationId === quoted);
}

export function looksTheSame(verification: Verification): boolean {
  const { verdict, changes, changedPixelShare = 1 } = verification;
  return (
    verdict === 'found' &&
    changes.length === 0 &&
    changedPixelShare <= NOISE_SHARE &&
    !othersChanged(verification)
  );
}

/** The agent calls it resolved, and yet it looks the same. */
export function isSuspect(item: Item, verification: Verification): boolean {
  return (
    item.status === 'resolved' &&
    !isAccepted(item) &&
    verification.roundId === currentRound(item) &&
    looksTheSame(verification)
  );
}

export function pixelText({ changedPixelShare: share }: Verification): string | undefined {
  if (share === undefined) return undefined;
  return share > 0 && share < 0.01 ? 'under 1%' : `${Math.round(share * 100)}%`;
}

const CAVEAT_WORDING: Record<Caveat, { clause: string; note: string }> = {
  unsure_screen: {
    clause: 'this may be another screen',
    note: 'The two captures have too little in common to call them one screen, so nothing was matched.',
  },
  overruled: {
    clause: 'it was taken for another screen',
    note: 'The capture seemed to show another screen, and the reviewer compared it anyway.',
  },
  other_display: {
    clause: 'the conditions differ',
    note: 'The two captures differ in dark mode, text size, display size, rotation or language, which changes a screen by itself.',
  },
  unknown_display: {
    clause: 'the conditions may differ',
    note: 'The request was made under other than the default conditions, and those of the later capture are not known.',
  },
  other_record: {
    clause: 'the page shows another record',
    note: 'The page shows another record than before. Open the same one to judge the change.',
  },
  other_filter: {
    clause: 'the list has another filter',
    note: 'Another filter or search is chosen, which moves and hides rows by itself.',
  },
  scrolled: {
    clause: 'the screen seems to have scrolled',
    note: 'The screen seems to be scrolled to another place, which moves and hides elements by itself.',
  },
  covered: {
    clause: 'it is covered',
    note: 'What is under a cover or in a password field was not compared.',
  },
  same_install: {
    clause: 'the app is the same install',
    note: 'The app has not been installed again since the first capture. Only a hot reload could have changed its code.',
  },
};

export function caveatNotes({ caveats = [] }: Verification): string[] {
  return caveats.map((caveat) => CAVEAT_WORDING[caveat].note);
}

/** What became of the target. A difference comes with the first reason not to take it for a fix. */
export function headlineOf(verification: Verification): string {
  const [caveat] = verification.caveats ?? [];
  if (caveat === 'unsure_screen') return 'Cannot tell whether this is the same screen';
  const finding = findingOf(verification);
  if (!caveat || (looksTheSame(verification) && caveat !== 'other_record')) return finding;
  const joint = verification.verdict === 'unsure' ? 'and' : 'but';
  return `${finding}, ${joint} ${CAVEAT_WORDING[caveat].clause}`;
}

function findingOf(verification: Verification): string {
  const { verdict, changes, changedPixelShare = 0 } = verification;
  if (verdict === 'gone') return 'It is gone from this screen';
  if (verdict === 'unsure') return 'It could not be found for certain';
  if (verdict === 'by_eye') return 'Judge it by eye';
  if (looksTheSame(verification)) return 'It looks the same';
  const names = present([
    ...changes.map(({ what }) => what),
    changedPixelShare > NOISE_SHARE && 'look',
  ]);
  if (names.length === 0 && othersChanged(verification)) return 'Only its other elements changed';
  const covered = verification.caveats?.includes('covered');
  if (names.length === 0 && covered) return 'Its size and place are the same';
  if (names.length === 0) return 'Its text, size and place are the same';
  if (names.join() === 'position') return 'Only its position changed';
  return `Its ${new Intl.ListFormat('en-GB').format(names)} changed`;
}

export function verificationBrief(verification: Verification): object {
  const { verdict, score, reasons, boundsInWindow, changes, changedPixelShare } = verification;
  return {
    verdict,
    summary: headlineOf(verification),
    looksTheSame: looksTheSame(verification),
    measurements: verification.measurements?.map((each) => ({
      outcome: each.outcome,
      summary: describeMeasurement(each),
    })),
    suggestions:
      verification.suggestions && resultLines(verification.suggestions).map(({ text }) => text),
    otherElements: verification.elements && describeOthers(verification),
    changes,
    changedPixelShare,
    boundsInWindow,
    score,
    reasons,
    caveats: verification.caveats,
    notes: verification.caveats && caveatNotes(verification),
  };
}
