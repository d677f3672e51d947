import { notFound } from '../../core/element/answer';
import { MAY_DIFFER } from '../../core/element/refind';
import { InputError, messageOf, RuleError } from '../../core/errors';
import type { Item } from '../../core/schema/item';
import type {
  Inspection,
  Navigation,
  PageAction,
  PhoneStatus,
  StoredCapture,
  VerifiedCapture,
} from '../../core/schema/request';
import type { Screen } from '../../core/schema/screen';
import { UNKNOWN_PACKAGE, type Session } from '../../core/schema/session';
import type { ScreenFit } from '../../core/schema/verification';
import { areaOf, centreOf, frameOf, intersection } from '../../core/screen/geometry';
import { gestureOf } from '../../core/screen/gesture';
import { canvasSize } from '../../core/screen/screen';
import { checkNoMix } from '../../core/session/demo';
import { findItem, findScreen } from '../../core/session/session';
import { capturePhone, checkContent, screenEdit, withSessionCovers } from './capture';
import { collectEvidence } from './evidence';
import type { Capture } from './findings';
import { lendPhone, needPhone } from './lend-phone';
import type { Ports } from './ports';
import { fitsInReview, verifyPhone } from './verify';

/** The agent sees no more of a screen than the reviewer left uncovered. */
async function look(ports: Ports, signal: AbortSignal, sessionId?: string): Promise<Capture> {
  return withSessionCovers(ports, await capturePhone(ports, signal), sessionId);
}

async function inspect(ports: Ports, signal: AbortSignal): Promise<Inspection> {
  const { screen } = await look(ports, signal, ports.sessions.current?.sessionId);
  return { activity: screen.activityName, roots: screen.roots, errors: screen.errors };
}

async function status(ports: Ports, signal: AbortSignal, named?: string): Promise<PhoneStatus> {
  const { screen } = await capturePhone(ports, signal);
  const { link, status } = ports.phone;
  const reviewed = status.packageName === UNKNOWN_PACKAGE ? undefined : status.packageName;
  const packageName = named ?? reviewed ?? screen.app?.packageName ?? UNKNOWN_PACKAGE;
  const app = await ports.device.appStatus(packageName);
  return {
    packageName,
    app,
    activity: screen.activityName,
    rootsCount: app.inFront ? screen.roots.length : 0,
    sidekickConnected: screen.treeSource === 'sidekick',
    simulated: link.simulated,
  };
}

async function sessionFor({ sessions, phone }: Ports, named?: string): Promise<Session> {
  if (named === undefined) return sessions.ensure(phone.link.frontPackage, phone.link.simulated);
  const session = await sessions.read(named);
  if (!session) {
    throw new InputError(
      'This page does not have that session open. Ask the reviewer to open it from History.',
    );
  }
  checkNoMix(session, phone.link, 'Ask the reviewer to connect');
  return session;
}

function pinned(session: Session, itemId: string): { item: Item; screen: Screen } {
  const item = findItem(session, itemId);
  const screen = findScreen(session, item?.screenId);
  if (!item || !screen) throw new InputError(`The reviewer has deleted item ${itemId}.`);
  return { item, screen };
}

async function store(ports: Ports, sessionId: string, capture: Capture): Promise<StoredCapture> {
  checkContent(capture);
  await ports.sessions.change(sessionId, async () => screenEdit(capture, 'agent'));
  await ports.folder.share(sessionId);
  return { sessionId, screenId: capture.screen.screenId };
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
  signal: AbortSignal,
  { sessionId, itemId, launch }: Extract<PageAction, { kind: 'verify' }>,
): Promise<VerifiedCapture> {
  const { device, folder } = ports;
  const session = await sessionFor(ports, sessionId);
  const { item, screen } = pinned(session, itemId);
  const packageName = screen.app?.packageName ?? session.packageName;
  const { capture, verifications, stored } = await verifyPhone(
    ports,
    { session, items: [item], by: 'agent', meant: screen.screenId, signal },
    async () => {
      if (!launch || packageName === UNKNOWN_PACKAGE) return;
      if (!(await device.appStatus(packageName)).inFront) await device.launch(packageName);
    },
  );
  await (stored ? folder.share(sessionId) : store(ports, sessionId, capture));
  return { sessionId, screenId: capture.screen.screenId, verification: verifications.get(itemId) };
}

async function navigate(
  ports: Ports,
  signal: AbortSignal,
  navigation: Navigation,
  named?: string,
): Promise<object> {
  const { action, itemId, captureAfter } = navigation;
  const session = captureAfter ? await sessionFor(ports, named) : ports.sessions.current;
  const sessionId = named ?? session?.sessionId;
  const { screen } = await capturePhone(ports, signal);
  const size = canvasSize(screen);
  const at = itemId ? await pointOf(ports, await sessionFor(ports, named), itemId, screen) : {};
  signal.throwIfAborted();
  await ports.device.perform(gestureOf({ ...navigation, ...at }, size), size.width);
  const result = { sessionId, performed: true, action };
  if (!captureAfter || !sessionId) return result;
  try {
    const capture = await look(ports, signal, sessionId);
    const stored = await store(ports, sessionId, capture);
    return { ...result, activityName: capture.screen.activityName, ...stored };
  } catch (error) {
    return { ...result, captureError: messageOf(error) };
  }
}

export function phoneNotAllowed(): RuleError {
  return new RuleError(
    'PHONE_NOT_ALLOWED',
    'Ask the reviewer to turn on "Let the agent use the phone", under "Agent" at the foot of the page.',
  );
}

/**
 * Does what an agent asks of the phone.
 * @param signal aborts when the reviewer withdraws the permission
 */
export async function answerAgent(
  ports: Ports,
  action: PageAction,
  signal: AbortSignal,
): Promise<unknown> {
  const { folder, notices } = ports;
  if (!folder.agentMayUsePhone) {
    notices.offer('The agent asked to use the phone.', 'Let it', () =>
      folder.letAgentUsePhone(true),
    );
    throw phoneNotAllowed();
  }
  if (action.kind === 'release') return lendPhone(ports);
  await needPhone(ports);
  switch (action.kind) {
    case 'status':
      return status(ports, signal, action.packageName);
    case 'inspect':
      return inspect(ports, signal);
    case 'capture': {
      const { sessionId } = await sessionFor(ports, action.sessionId);
      return store(ports, sessionId, await look(ports, signal, sessionId));
    }
    case 'navigate':
      return navigate(ports, signal, action.navigation, action.sessionId);
    case 'verify':
      return verify(ports, signal, action);
    case 'collect': {
      const { sessionId } = await sessionFor(ports, action.sessionId);
      const order = { sessionId, itemIds: [action.itemId], preset: action.preset, signal };
      const result = await collectEvidence(ports, { ...order, trigger: 'mcp_manual' });
      await folder.share(sessionId);
      return result;
    }
  }
}
