import { InputError, RuleError } from '../../core/errors';
import type { Item } from '../../core/schema/item';
import type { Screen } from '../../core/schema/screen';
import { UNKNOWN_PACKAGE, type Session } from '../../core/schema/session';
import { canvasSize } from '../../core/screen/screen';
import type { Size } from '../../core/screen/geometry';
import { checkNoMix } from '../../core/session/demo';
import { findItem, findScreen } from '../../core/session/session';
import { capturePhone } from './capture';
import type { Capture } from './findings';
import { phoneLocked } from './locked';
import type { Ports } from './ports';
import { goToScreen, type Arrival } from './replay';

/** Tells the agent what is going on, and resolves to whether it still waits for the answer. */
export type AgentWaits = (progress?: string) => Promise<boolean>;

/** One request of an agent, while the page carries it out. */
export interface AgentJob {
  /** Aborts when the reviewer withdraws the permission. */
  signal: AbortSignal;
  waits: AgentWaits;
  /** What the recorder's `uses` is while nobody else has used the phone. */
  uses: number;
}

/** Throws if the agent has gone, or has lost its permission. */
export async function checkWanted({ signal, waits }: AgentJob, progress?: string): Promise<void> {
  const wanted = await waits(progress);
  signal.throwIfAborted();
  if (!wanted) throw new InputError('The agent cancelled the request.');
}

/** A draft whose tree is still being read would lose it if the screen changed. */
async function waitForTurn({ drafts }: Ports, job: AgentJob, progress?: string): Promise<void> {
  await drafts.captured.catch(() => {});
  await checkWanted(job, progress);
}

/** Throws once somebody else has used the phone, because the agent aimed at what it showed before. */
export function checkUndisturbed(ports: Ports, job: AgentJob): void {
  if (ports.recorder.uses !== job.uses || ports.recorder.busy) {
    throw new RuleError(
      'PHONE_BUSY',
      'The reviewer used the phone during this call, so it stopped. Look at the screen before you go on.',
    );
  }
}

/** Makes one gesture, launch or replay for an agent. */
export async function usePhone<T>(
  ports: Ports,
  job: AgentJob,
  use: () => Promise<T>,
  progress?: string,
): Promise<T> {
  await waitForTurn(ports, job, progress);
  checkUndisturbed(ports, job);
  job.uses++;
  return use();
}

export async function checkUnlocked({ device }: Ports): ReturnType<Ports['device']['front']> {
  const front = await device.front();
  if (front.locked) throw phoneLocked();
  return front;
}

/** A lock screen shows notifications, so it reaches neither the agent nor the session. */
export function unlessLocked<T extends Capture>(capture: T): T {
  if (capture.screen.conditions?.includes('locked')) throw phoneLocked();
  return capture;
}

export async function captureUnlocked(ports: Ports, signal: AbortSignal): Promise<Capture> {
  return unlessLocked(await capturePhone(ports, signal));
}

/** The size that a gesture's points are in. It takes a capture only if the phone does not tell. */
export async function screenSize(ports: Ports, signal: AbortSignal, size?: Size): Promise<Size> {
  return size ?? canvasSize((await captureUnlocked(ports, signal)).screen);
}

export async function sessionFor({ sessions, phone }: Ports, named?: string): Promise<Session> {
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

export function pinned(session: Session, itemId: string): { item: Item; screen: Screen } {
  const item = findItem(session, itemId);
  const screen = findScreen(session, item?.screenId);
  if (!item || !screen) throw new InputError(`The reviewer has deleted item ${itemId}.`);
  return { item, screen };
}

/** The app of the named session, or else of the one on show. */
export async function reviewedPackage(
  { sessions }: Ports,
  sessionId?: string,
): Promise<string | undefined> {
  const named = sessionId === undefined ? undefined : await sessions.read(sessionId);
  const { packageName } = named ?? sessions.current ?? {};
  return packageName === UNKNOWN_PACKAGE ? undefined : packageName;
}

/** Takes the phone to a screen by its route. */
export async function visitScreen(
  ports: Ports,
  job: AgentJob,
  session: Session,
  screenId: string,
): Promise<Arrival> {
  let progress: string | undefined;
  const arrival = await usePhone(ports, job, () =>
    goToScreen(ports, {
      session,
      screenId,
      signal: job.signal,
      onProgress: (words) => (progress = words),
      beforeAct: () => waitForTurn(ports, job, progress),
    }),
  );
  job.signal.throwIfAborted();
  if (arrival.stop) await checkUnlocked(ports);
  if (arrival.capture) unlessLocked(arrival.capture);
  return arrival;
}
