import { InputError } from '../../core/errors';
import { skipped } from '../../core/evidence/attachments';
import { present } from '../../core/lists';
import {
  Inspection,
  PhoneStatus,
  StoredCapture,
  VerifiedCapture,
  type Navigation,
} from '../../core/schema/request';
import { EvidenceCaptureResult, type EvidencePreset } from '../../core/schema/runtime-evidence';
import { NavigationResult, type Screen } from '../../core/schema/screen';
import { UNKNOWN_PACKAGE } from '../../core/schema/session';
import { allNodes, labelsOf } from '../../core/screen/node';
import { verificationReply } from '../../core/session/agent-view';
import { findItem } from '../../core/session/session';
import { ask, askToStore, requirePage, type Call } from './page';
import { markedScreens, type Illustrated } from './pictures';
import type { FoundItem, ItemIds } from './project';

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
  const [screen] = (await project.forAgent({ ...session, screens, items: [] })).screens;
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

/** Has the page capture the phone and compare it with an item's screen. */
export async function verifyItem(call: Call, ids: ItemIds, launch: boolean): Promise<Illustrated> {
  const { project } = call;
  const { folder, item } = await project.item(ids);
  const { sessionId } = folder.session;
  const action = { kind: 'verify', sessionId, itemId: item.itemId, launch } as const;
  const { screenId, ...answer } = VerifiedCapture.parse(
    await ask(call, action, requirePage(folder)),
  );
  const session = project.withPaths(await project.session(sessionId));
  // An older page does not put it in its answer.
  const verification =
    answer.verification ??
    findItem(session, item.itemId)?.verifications?.find((each) => each.screenId === screenId);
  const views = [{ ...item.target, screenId: item.screenId }, verification ?? { screenId }];
  return {
    result: verificationReply(session, item, screenId, verification),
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
