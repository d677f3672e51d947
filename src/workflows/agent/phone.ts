import { InputError } from '../../core/errors';
import { skipped } from '../../core/evidence/attachments';
import { screenReply } from '../../core/handoff/session-reply';
import { verificationReply } from '../../core/handoff/verification-reply';
import { present } from '../../core/lists';
import {
  Inspection,
  PhoneRelease,
  PhoneStatus,
  StoredCapture,
  VerifiedCapture,
  type Navigation,
} from '../../core/schema/request';
import { EvidenceCaptureResult, type EvidencePreset } from '../../core/schema/runtime-evidence';
import { NavigationResult, type Screen } from '../../core/schema/screen';
import { UNKNOWN_PACKAGE } from '../../core/schema/session';
import { allNodes, labelsOf } from '../../core/screen/node';
import { findItem } from '../../core/session/session';
import { ask, askToStore, requirePage, type Call } from './page';
import { markedScreens, type Illustrated } from './pictures';
import type { FoundItem, ItemIds } from './project';

const LOCKED_HINT =
  'Ask the reviewer to unlock the phone. "Stay awake" in its Developer options keeps it from locking.';

export async function inspect(call: Call): Promise<Inspection> {
  const screen = Inspection.parse(await ask(call, { kind: 'inspect' }));
  call.project.latest.screen = screen;
  return screen;
}

export async function phoneStatus(call: Call, namedPackage?: string): Promise<object> {
  const { project } = call;
  const { source, tree } = project.ports;
  const reviewed = (await project.current())?.session.packageName;
  const wanted =
    namedPackage ?? project.onlyPackage ?? (reviewed === UNKNOWN_PACKAGE ? undefined : reviewed);
  const status = PhoneStatus.parse(await ask(call, { kind: 'status', packageName: wanted }));
  const { packageName, app, activity, rootsCount, sidekickConnected, simulated } = status;
  const installedAt = app.installedAtEpochMillis;
  const sourceIndexAvailable = (await source.files()).length > 0;
  const newer = installedAt && !simulated ? await source.changedSince(installedAt, tree.root) : [];
  const bridge = {
    activity,
    rootsCount,
    sourceIndexAvailable,
    keyguardLocked: app.locked,
    appForeground: app.inFront,
    installEpochMillis: installedAt,
  };
  project.latest.status = { packageName, status: bridge };
  return {
    deviceConnected: true,
    simulated,
    packageName,
    appInstalled: app.installed,
    appRunning: app.running,
    appInFront: app.inFront,
    locked: app.locked,
    lockedHint: app.locked ? LOCKED_HINT : undefined,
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

/** Whether a text or description on the phone's screen contains `expectedText`. */
export async function findText(call: Call, expectedText: string, role?: string): Promise<object> {
  const { roots, errors } = await inspect(call);
  if (roots.length === 0) {
    const causes = errors.map(({ message }) => message).join(' ');
    throw new InputError(causes || 'The screen has no elements.');
  }
  const wanted = expectedText.trim().toLowerCase();
  const matchedText = allNodes(roots)
    .flatMap(labelsOf)
    .find((label) => wanted && label.toLowerCase().includes(wanted));
  const found = matchedText !== undefined;
  const message = found ? undefined : 'No text or description on this screen contains it.';
  return {
    found,
    matchingNodes: present([found && { text: matchedText, role }]),
    bridge: { verified: found, expectedText, matchedText, message },
  };
}

async function storedScreen({ project }: Call, stored: StoredCapture): Promise<Screen> {
  const session = await project.session(stored.sessionId);
  const screens = session.screens.filter(({ screenId }) => screenId === stored.screenId);
  const [screen] = (await project.forAgent({ ...session, screens, items: [] })).screens.map(
    screenReply,
  );
  if (!screen)
    throw new InputError('The page captured the screen, and it is not in this folder. Try again.');
  project.latest.screen = screen;
  return screen;
}

export async function captureScreen(call: Call, sessionId?: string): Promise<object> {
  const stored = StoredCapture.parse(await askToStore(call, { kind: 'capture', sessionId }));
  return { sessionId: stored.sessionId, screen: await storedScreen(call, stored) };
}

export async function navigate(
  call: Call,
  navigation: Navigation,
  named?: string,
): Promise<object> {
  const { itemId } = navigation;
  const found =
    itemId === undefined ? undefined : await call.project.item({ sessionId: named, itemId });
  const answer = await askToStore(call, {
    kind: 'navigate',
    sessionId: found?.folder.session.sessionId ?? named,
    navigation,
  });
  const { screenId, ...result } = NavigationResult.extend(StoredCapture.partial().shape).parse(
    answer,
  );
  const { sessionId } = result;
  const screen = sessionId && screenId && (await storedScreen(call, { sessionId, screenId }));
  return { ...result, screen };
}

export async function releasePhone(call: Call): Promise<object> {
  return PhoneRelease.parse(await ask(call, { kind: 'release' }));
}

export interface VerifyOptions extends ItemIds {
  launch: boolean;
  /** First goes to the item's screen. */
  navigate?: boolean;
  brief?: boolean;
}

/** Has the page capture the phone and compare it with an item's screen. */
export async function verifyItem(
  call: Call,
  { launch, navigate, brief, ...ids }: VerifyOptions,
): Promise<Illustrated> {
  const { project } = call;
  const { folder, item } = await project.item(ids);
  const { sessionId } = folder.session;
  const kind = navigate ? 'visit' : 'verify';
  const answer = VerifiedCapture.parse(
    await ask(call, { kind, sessionId, itemId: item.itemId, launch }, requirePage(folder)),
  );
  const { screenId } = answer;
  const session = project.withPaths(await project.session(sessionId));
  // An older page does not put it in its answer.
  const verification =
    answer.verification ??
    findItem(session, item.itemId)?.verifications?.find((each) => each.screenId === screenId);
  const after = verification ?? (screenId && { screenId });
  const views = present([{ ...item.target, screenId: item.screenId }, after]);
  return {
    result: verificationReply(session, item, { ...answer, verification }, brief),
    pictures: await markedScreens(project, sessionId, views),
  };
}

export async function collectEvidence(
  call: Call,
  { folder, item: { itemId } }: FoundItem,
  preset: EvidencePreset,
): Promise<object> {
  const { sessionId, runtimeEvidencePolicy } = folder.session;
  if (runtimeEvidencePolicy === 'off') return skipped('off');
  const action = { kind: 'collect', sessionId, itemId, preset } as const;
  const result = EvidenceCaptureResult.parse(await ask(call, action, requirePage(folder)));
  await call.project.ports.protectEvidence();
  const summaries = (await call.project.session(sessionId)).runtimeEvidence
    .filter(({ evidenceId }) => result.attachmentIds.includes(evidenceId))
    .map(({ summary }) => summary);
  return { ...result, summaries };
}
