import { InputError, messageOf, RuleError } from '../../core/errors';
import { present } from '../../core/lists';
import type {
  Inspection,
  Navigation,
  PageAction,
  PhoneStatus,
  StoredCapture,
} from '../../core/schema/request';
import type { Item } from '../../core/schema/item';
import type { Screen } from '../../core/schema/screen';
import { UNKNOWN_PACKAGE, type Session } from '../../core/schema/session';
import { areaOf, centreOf, frameOf, intersection } from '../../core/screen/geometry';
import { canvasSize, hasPicture } from '../../core/screen/screen';
import { drafts } from '../annotate/drafts.svelte';
import { captureWhole, screenEdit, type WholeCapture } from '../capture/whole';
import { phone } from '../connect/phone.svelte';
import { collect } from '../evidence/collect';
import { compareWorker } from '../frame/compare-worker';
import { notices } from '../frame/notices.svelte';
import { withCovers } from '../privacy/later-captures';
import { sessions } from '../sessions/sessions.svelte';
import { storeComparisons } from '../verify/compare';
import { folder } from './folder.svelte';
import { loan } from './loan.svelte';
import { gestureOf } from './navigate';

export const agentOnPhone = $state({ busy: false });

function assertAllowed(): void {
  if (folder.sharing?.agentMayUsePhone) return;
  notices.offer('The agent asked to use the phone.', 'Let it', () => folder.letAgentUsePhone(true));
  throw new RuleError(
    'PHONE_NOT_ALLOWED',
    'Ask the reviewer to turn on "Let the agent use the phone", under "Agent" at the foot of the page.',
  );
}

async function assertConnected(): Promise<void> {
  if (loan.out || phone.link.phase === 'busy') await loan.end();
  if (phone.connected) return;
  if (phone.link.phase === 'busy') {
    throw new RuleError(
      'PHONE_BUSY',
      'adb still holds the phone. Run "adb kill-server" and call this again. If Android Studio is open, it restarts adb: ask the reviewer to quit it, or to use "fixthis-web serve --adb".',
    );
  }
  const { headline, message } = phone.status;
  throw new RuleError(
    'NO_DEVICE',
    `The page has no phone. Ask the reviewer to connect it. The page tells them: ${headline}. ${message}`,
  );
}

/** The agent sees no more of a screen than the reviewer left uncovered. */
async function captureFor(
  sessionId = sessions.current?.sessionId ?? '',
  byEye?: string,
): Promise<WholeCapture> {
  const capture = await captureWhole();
  const saved = (await sessions.read(sessionId))?.screens ?? [];
  const unsaved = present([drafts.open, ...drafts.waiting]).map(({ screen }) => screen);
  return withCovers(capture, [...saved, ...unsaved], byEye);
}

async function inspect(): Promise<Inspection> {
  const { activityName, roots, errors } = (await captureFor()).screen;
  return { activity: activityName, roots, errors };
}

async function status(named?: string): Promise<PhoneStatus> {
  const { screen } = await captureWhole();
  const reviewed = phone.appUnderReview === UNKNOWN_PACKAGE ? undefined : phone.appUnderReview;
  const packageName = named ?? reviewed ?? screen.app?.packageName ?? UNKNOWN_PACKAGE;
  const app = await phone.worker.appStatus(packageName);
  return {
    packageName,
    app,
    activity: screen.activityName,
    rootsCount: app.inFront ? screen.roots.length : 0,
    sidekickConnected: screen.treeSource === 'sidekick',
    simulated: phone.simulated || undefined,
  };
}

/** The demo's screens and real ones are never mixed. */
async function sessionFor(named?: string): Promise<string> {
  if (named === undefined)
    return (await sessions.ensure(phone.link.frontPackage, phone.simulated)).sessionId;
  const session = await sessions.read(named);
  if (session && (session.simulated ?? false) === phone.simulated) return named;
  throw new InputError(
    session
      ? 'One of the session and the connected phone is the demo, and the other is not. Ask the reviewer to connect the right phone.'
      : 'This page does not have that session open. Ask the reviewer to open it from History.',
  );
}

async function store(capture: WholeCapture, sessionId: string): Promise<StoredCapture> {
  const { screen } = capture;
  if (!hasPicture(screen) && screen.roots.length === 0)
    throw new InputError(screen.screenshot?.captureFailedReason ?? 'Nothing was captured.');
  await sessions.change(async () => screenEdit(capture, 'agent'), sessionId);
  await folder.share(sessionId);
  return { sessionId, screenId: screen.screenId };
}

async function pinned(
  sessionId: string,
  itemId: string,
): Promise<{ session: Session; item: Item; screen: Screen }> {
  const session = await sessions.read(sessionId);
  const item = session?.items.find((other) => other.itemId === itemId);
  const screen = session?.screens.find(({ screenId }) => screenId === item?.screenId);
  if (!session || !item || !screen)
    throw new InputError(`The reviewer has deleted item ${itemId}.`);
  return { session, item, screen };
}

async function placeOf(
  sessionId: string,
  itemId: string,
  now: Screen,
): Promise<{ x: number; y: number }> {
  const { item, screen } = await pinned(sessionId, itemId);
  const { bounds, reasons } = await compareWorker().refind(screen, now, item.target);
  const shown = bounds && intersection(bounds, frameOf(canvasSize(now)));
  if (!shown || areaOf(shown) === 0) {
    throw new RuleError(
      'ELEMENT_NOT_FOUND',
      `Nothing was tapped: ${reasons.join('; ')}. The item is on “${screen.displayName}”. Navigate or scroll there first.`,
    );
  }
  const { xInWindow: x, yInWindow: y } = centreOf(shown);
  return { x, y };
}

/** On another screen nothing is matched, and the capture is kept for the agent to see. */
async function verify(sessionId: string, itemId: string, launch: boolean): Promise<StoredCapture> {
  const { session, item, screen } = await pinned(sessionId, itemId);
  const packageName = screen.app?.packageName ?? session.packageName;
  if (
    launch &&
    packageName !== UNKNOWN_PACKAGE &&
    !(await phone.worker.appStatus(packageName)).inFront
  )
    await phone.worker.launch(packageName);
  const capture = await captureFor(sessionId, screen.screenId);
  const compared = await storeComparisons(session, [item], capture, {
    by: 'agent',
    byEye: screen.screenId,
  });
  if (compared.length === 0) return store(capture, sessionId);
  await folder.share(sessionId);
  return { sessionId, screenId: capture.screen.screenId };
}

async function navigate(navigation: Navigation, named?: string): Promise<object> {
  const { action, captureAfter } = navigation;
  const sessionId = captureAfter ? await sessionFor(named) : (named ?? sessions.current?.sessionId);
  const { screen } = await captureWhole();
  const size = canvasSize(screen);
  const at =
    navigation.itemId === undefined
      ? {}
      : await placeOf(await sessionFor(named), navigation.itemId, screen);
  await phone.worker.perform(gestureOf({ ...navigation, ...at }, size), size.width);
  const result = { sessionId, performed: true, action };
  if (!captureAfter || !sessionId) return result;
  try {
    const capture = await captureFor(sessionId);
    return {
      ...result,
      activityName: capture.screen.activityName,
      ...(await store(capture, sessionId)),
    };
  } catch (error) {
    return { ...result, captureError: messageOf(error) };
  }
}

async function carryOut(action: PageAction): Promise<unknown> {
  if (action.kind === 'release') return loan.begin();
  await assertConnected();
  switch (action.kind) {
    case 'status':
      return status(action.packageName);
    case 'inspect':
      return inspect();
    case 'capture': {
      const sessionId = await sessionFor(action.sessionId);
      return store(await captureFor(sessionId), sessionId);
    }
    case 'navigate':
      return navigate(action.navigation, action.sessionId);
    case 'verify':
      return verify(await sessionFor(action.sessionId), action.itemId, action.launch);
    case 'collect': {
      const sessionId = await sessionFor(action.sessionId);
      const result = await collect(sessionId, [action.itemId], action.preset, 'mcp_manual');
      await folder.share(sessionId);
      return result;
    }
  }
}

/** Does what an agent asks of the phone, while the reviewer allows it. */
export async function performForAgent(action: PageAction): Promise<unknown> {
  assertAllowed();
  agentOnPhone.busy = true;
  return carryOut(action).finally(() => (agentOnPhone.busy = false));
}
