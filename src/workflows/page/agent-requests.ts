import { notFound } from '../../core/element/answer';
import { MAY_DIFFER } from '../../core/element/refind';
import { messageOf, RuleError } from '../../core/errors';
import type {
  Inspection,
  PageAction,
  PhoneStatus,
  StoredCapture,
  VerifiedCapture,
} from '../../core/schema/request';
import type { Screen } from '../../core/schema/screen';
import { UNKNOWN_PACKAGE, type Session } from '../../core/schema/session';
import type { ScreenFit } from '../../core/schema/verification';
import { areaOf, centreOf, frameOf, intersection, type Size } from '../../core/screen/geometry';
import { gestureOf } from '../../core/screen/gesture';
import { canvasSize } from '../../core/screen/screen';
import { act } from './agent-act';
import {
  captureUnlocked,
  checkUnlocked,
  pinned,
  screenSize,
  sessionFor,
  usePhone,
  visitScreen,
  type AgentJob,
  type AgentWaits,
} from './agent-job';
import { covered, lookAt } from './agent-look';
import { checkContent, screenEdit } from './capture';
import { collectEvidence } from './evidence';
import type { Capture } from './findings';
import { lendPhone, needPhone, phoneNotAllowed } from './lend-phone';
import type { Ports } from './ports';
import { markRoute } from './routes';
import { arriveUnderOwn } from './stay-on-screen';
import { fitsInReview, verifyCapture } from './verify';
import { verifyShown } from './verify-phone';

async function coveredCapture(
  ports: Ports,
  signal: AbortSignal,
  sessionId?: string,
): Promise<Capture> {
  return covered(ports, await captureUnlocked(ports, signal), sessionId);
}

async function inspect(ports: Ports, signal: AbortSignal): Promise<Inspection> {
  const { screen } = await coveredCapture(ports, signal);
  return { activity: screen.activityName, roots: screen.roots, errors: screen.errors };
}

async function status({ device, phone }: Ports, named?: string): Promise<PhoneStatus> {
  const front = await device.front();
  const shown = phone.status.packageName;
  const reviewed = shown === UNKNOWN_PACKAGE ? undefined : shown;
  const packageName = named ?? reviewed ?? front.packageName ?? UNKNOWN_PACKAGE;
  const app = await device.appStatus(packageName);
  return {
    packageName,
    app,
    activity: front.activityName,
    // No tree is read, so only the window in front is counted.
    rootsCount: Number(app.inFront && !app.locked),
    sidekickConnected: phone.link.sidekick ?? false,
    simulated: phone.link.simulated,
  };
}

/** To be called as a capture begins. Its result stores that capture, with the route that led to it. */
function storing(ports: Ports, sessionId: string): (capture: Capture) => Promise<StoredCapture> {
  const routeTo = markRoute(ports);
  return async (capture) => {
    checkContent(capture);
    const screen = { ...capture.screen, route: await routeTo(capture.screen) };
    await ports.sessions.change(sessionId, async () => screenEdit({ ...capture, screen }, 'agent'));
    await ports.folder.share(sessionId);
    return { sessionId, screenId: screen.screenId };
  };
}

const NOT_ITS_SCREEN: Record<Exclude<ScreenFit, 'same'>, string> = {
  another: 'this is a different screen',
  unsure: MAY_DIFFER,
  other_record: 'the page shows another record',
};

/** The middle of an item's target. A tap can buy or delete, so the screen must be its own for certain. */
async function pointOf(
  ports: Ports,
  session: Session,
  itemId: string,
  now: Screen,
): Promise<{ x: number; y: number }> {
  const { item, screen } = pinned(session, itemId);
  const fits = await fitsInReview(ports, session, now, screen.screenId);
  const fit = fits.get(screen.screenId) ?? 'unsure';
  const { bounds, reasons } =
    fit === 'same'
      ? await ports.matcher.refind(screen, now, item.target)
      : notFound('unsure', NOT_ITS_SCREEN[fit]);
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
async function verify(
  ports: Ports,
  job: AgentJob,
  action: Extract<PageAction, { kind: 'verify' | 'visit' }>,
): Promise<VerifiedCapture> {
  const { device, folder, recorder } = ports;
  const { sessionId, itemId } = action;
  const { signal } = job;
  const session = await sessionFor(ports, sessionId);
  const { item, screen } = pinned(session, itemId);
  let arrived: Capture | undefined;
  // A screen from a file or an older review has no route, and may be on show all the same.
  if (action.kind === 'visit' && screen.route) {
    const { capture, stop } = await arriveUnderOwn(ports, { session, screen, signal }, () =>
      visitScreen(ports, job, session, screen.screenId),
    );
    if (stop && (!capture || stop.reason === 'other_app')) return { sessionId, stop };
    if (stop && capture)
      return {
        ...(await storing(ports, sessionId)(await covered(ports, capture, sessionId))),
        stop,
      };
    arrived = capture;
  } else if (action.launch) {
    const packageName = screen.app?.packageName ?? session.packageName;
    if (packageName !== UNKNOWN_PACKAGE && !(await device.appStatus(packageName)).inFront) {
      await usePhone(ports, job, () => recorder.launch(packageName), 'Launching the app');
    }
  }
  const store = storing(ports, sessionId);
  const taken = arrived ?? (await captureUnlocked(ports, signal));
  checkContent(taken);
  const { capture, verifications, stored } = await (arrived ? verifyCapture : verifyShown)(
    ports,
    { session, items: [item], by: 'agent', meant: screen.screenId, signal },
    taken,
  );
  await (stored ? folder.share(sessionId) : store(capture));
  return { sessionId, screenId: capture.screen.screenId, verification: verifications.get(itemId) };
}

/** @param known the screen's size, if the phone has told it */
async function navigate(
  ports: Ports,
  job: AgentJob,
  { navigation, sessionId: named }: Extract<PageAction, { kind: 'navigate' }>,
  known?: Size,
): Promise<object> {
  const { signal } = job;
  const { action, itemId, captureAfter } = navigation;
  const session = captureAfter ? await sessionFor(ports, named) : ports.sessions.current;
  const sessionId = named ?? session?.sessionId;
  const seen = itemId ? await captureUnlocked(ports, signal) : undefined;
  const size = seen ? canvasSize(seen.screen) : await screenSize(ports, signal, known);
  const at =
    itemId && seen && (await pointOf(ports, await sessionFor(ports, named), itemId, seen.screen));
  const gesture = gestureOf({ ...navigation, ...at }, size);
  await usePhone(ports, job, () => ports.recorder.perform(gesture, size.width, seen));
  const result = { sessionId, performed: true, action };
  if (!captureAfter || !sessionId) return result;
  try {
    const store = storing(ports, sessionId);
    const capture = await coveredCapture(ports, signal, sessionId);
    const stored = await store(capture);
    return { ...result, activityName: capture.screen.activityName, ...stored };
  } catch (error) {
    return { ...result, captureError: messageOf(error) };
  }
}

/** These would disturb a replay, or be misled by one. */
const NEEDS_FREE_PHONE: PageAction['kind'][] = ['act', 'navigate', 'release', 'verify', 'visit'];

/**
 * Does what an agent asks of the phone.
 * @param signal aborts when the reviewer withdraws the permission
 */
export async function answerAgent(
  ports: Ports,
  action: PageAction,
  signal: AbortSignal,
  waits: AgentWaits = async () => true,
): Promise<unknown> {
  const { folder, notices, recorder } = ports;
  if (!folder.agentMayUsePhone) {
    notices.offer('The agent asked to use the phone.', 'Let it', () =>
      folder.letAgentUsePhone(true),
    );
    throw phoneNotAllowed();
  }
  if (recorder.busy && NEEDS_FREE_PHONE.includes(action.kind)) {
    throw new RuleError(
      'PHONE_BUSY',
      'The reviewer is replaying steps on the phone. Nothing was done. Try again in a minute.',
    );
  }
  const job = { signal, waits, uses: recorder.uses };
  if (action.kind === 'release') return lendPhone(ports);
  await needPhone(ports);
  if (action.kind === 'status') return status(ports, action.packageName);
  const { size } = await checkUnlocked(ports);
  switch (action.kind) {
    case 'look':
      return lookAt(ports, await captureUnlocked(ports, signal), action);
    case 'act':
      return act(ports, job, action);
    case 'inspect':
      return inspect(ports, signal);
    case 'capture': {
      const { sessionId } = await sessionFor(ports, action.sessionId);
      return storing(ports, sessionId)(await coveredCapture(ports, signal, sessionId));
    }
    case 'navigate':
      return navigate(ports, job, action, size);
    case 'verify':
    case 'visit':
      return verify(ports, job, action);
    case 'collect': {
      const { sessionId } = await sessionFor(ports, action.sessionId);
      const order = { sessionId, itemIds: [action.itemId], preset: action.preset, signal };
      const result = await collectEvidence(ports, { ...order, trigger: 'mcp_manual' });
      await folder.share(sessionId);
      return result;
    }
  }
}
