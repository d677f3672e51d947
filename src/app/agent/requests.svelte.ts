import { InputError, messageOf, RuleError } from '../../core/errors';
import type {
  Inspection,
  Navigation,
  PageAction,
  PhoneStatus,
  StoredCapture,
} from '../../core/schema/request';
import { UNKNOWN_PACKAGE } from '../../core/schema/session';
import { canvasSize, hasPicture } from '../../core/screen/screen';
import { captureWhole, screenEdit, type WholeCapture } from '../capture/whole';
import { phone } from '../connect/phone.svelte';
import { collect } from '../evidence/collect';
import { notices } from '../frame/notices.svelte';
import { sessions } from '../sessions/sessions.svelte';
import { folder } from './folder.svelte';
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
  if (phone.connected) return;
  const { headline, message } = phone.status;
  throw new RuleError(
    'NO_DEVICE',
    `The page has no phone. Ask the reviewer to connect it. The page tells them: ${headline}. ${message}`,
  );
}

async function inspect(): Promise<Inspection> {
  const { activityName, roots, errors } = (await captureWhole()).screen;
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
    sidekickConnected: false,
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

async function navigate(navigation: Navigation, named?: string): Promise<object> {
  const { action, captureAfter } = navigation;
  const sessionId = captureAfter ? await sessionFor(named) : (named ?? sessions.current?.sessionId);
  const size = canvasSize((await captureWhole()).screen);
  await phone.worker.perform(gestureOf(navigation, size), size.width);
  const result = { sessionId, performed: true, action };
  if (!captureAfter || !sessionId) return result;
  try {
    const capture = await captureWhole();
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
  await assertConnected();
  switch (action.kind) {
    case 'status':
      return status(action.packageName);
    case 'inspect':
      return inspect();
    case 'capture': {
      const sessionId = await sessionFor(action.sessionId);
      return store(await captureWhole(), sessionId);
    }
    case 'navigate':
      return navigate(action.navigation, action.sessionId);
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
