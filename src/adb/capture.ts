import { messageOf } from '../core/errors';
import { present } from '../core/lists';
import { captureError } from '../core/schema/capture-error';
import type { Screen } from '../core/schema/screen';
import { SCREEN_CHANGED, type Condition } from '../core/screen/conditions';
import { scaleRoots, withoutCovered } from '../core/screen/fit';
import type { Size } from '../core/screen/geometry';
import { factFields, treeFields } from '../core/screen/screen';
import { captureTree } from './capture-tree';
import { readPackage } from './commands/dumpsys-package';
import type { Picture } from './commands/screencap';
import { readFocus, sameFront, type Focus } from './focus';
import { pause } from './transport/deadline';
import { NoRootError } from './transport/errors';
import type { Phone } from './phone';
import { IDLE_MS } from './trees';

/** Enough to reach back to the idle second from when its tree has been reported. */
const KEPT_PICTURES = 6;

/** Told of each part as it lands. A part that fails is reported too, and stops no other. */
export interface CaptureListener {
  picture(picture: Picture): void;
  pictureFailed(reason: string): void;
  part: (part: Partial<Screen>) => void;
}

function conditionsOf({ state, window }: Focus, displayId: string | undefined): Condition[] {
  const { systemUiKind, windowMode } = state.facts;
  const inFront = window !== undefined && !window.main && systemUiKind !== 'notification_shade';
  return present<Condition>([
    state.locked && 'locked',
    (inFront || systemUiKind === 'permission_dialog') && 'dialog',
    systemUiKind === 'ime' && 'keyboard',
    windowMode === 'SPLIT_SCREEN' && 'split-screen',
    state.userId !== 0 && 'work-profile',
    state.resized && 'size-override',
    displayId !== undefined && 'several-displays',
  ]);
}

/** Every field is set, if only to nothing, so that later facts replace earlier ones whole. */
async function factsOf(phone: Phone, focus: Focus, wasLocked = false): Promise<Partial<Screen>> {
  const { packageName, facts, locked } = focus.state;
  const [app, displayId] = await Promise.all([
    packageName ? readPackage(phone.shell, packageName).catch(() => undefined) : undefined,
    phone.displayId().catch(() => undefined),
  ]);
  const conditions = conditionsOf(focus, displayId);
  // The first picture is of the lock screen then.
  if (wasLocked && !locked) conditions.push('locked');
  return {
    ...factFields(facts),
    app: packageName ? (app ?? { packageName, debuggable: false }) : undefined,
    conditions: conditions.length > 0 ? conditions : undefined,
  };
}

function errorsOf({ state, window }: Focus): Screen['errors'] {
  return present([
    !state.facts.activityName && captureError('NO_ACTIVITY', 'No activity was in front.'),
    window?.secure &&
      captureError(
        'SECURE_WINDOW',
        'This window forbids screenshots, so its picture is black. Its elements can still be chosen.',
      ),
  ]);
}

/**
 * Reports the facts, then the tree with the facts as they are when it lands.
 * Resolves to the moment after which a picture shows that tree, or to nothing if none does.
 * @param sizeOf gives the size of the picture to which the tree is scaled
 */
async function reportTree(
  phone: Phone,
  part: CaptureListener['part'],
  sizeOf: (focus: Focus | undefined) => Promise<Size | undefined>,
): Promise<number | undefined> {
  const focusing = readFocus(phone).catch((error: unknown) => {
    const message = `The activity could not be read. ${messageOf(error)}`;
    return void part({ errors: [captureError('NO_ACTIVITY', message)] });
  });
  const reading = captureTree(phone, focusing);
  const facts = focusing.then(async (focus) => focus && part(await factsOf(phone, focus)));

  /** An error cannot be taken back, so those of the facts wait for the last reading. */
  async function finishFacts(last: Focus | undefined): Promise<void> {
    const [earlier] = await Promise.all([focusing, facts]);
    if (last && !(earlier && sameFront(earlier.state, last.state)))
      part(await factsOf(phone, last, earlier?.state.locked));
    const focus = last ?? earlier;
    const errors = focus ? errorsOf(focus) : [];
    if (errors.length > 0) part({ errors });
  }

  try {
    const captured = await reading;
    const { focus, outdated } = captured;
    const [size] = await Promise.all([sizeOf(focus), finishFacts(focus)]);
    const { facts: { widthPx = 0, heightPx = 0 } = {}, keyboardFrame } = focus?.state ?? {};
    const roots = keyboardFrame ? withoutCovered(captured.roots, keyboardFrame) : captured.roots;
    // Under a display-size override the tree is in display pixels and the picture may not be.
    const short = Math.min(widthPx, heightPx);
    const scale = size && short ? Math.min(size.width, size.height) / short : 1;
    part({ ...treeFields(scaleRoots(roots, scale)), ...captured.source });
    if (!outdated) return captured.since;
    part({ errors: [captureError('SCREEN_CHANGED_DURING_CAPTURE', SCREEN_CHANGED)] });
  } catch (error) {
    // A phone that fell asleep meanwhile gives no tree.
    await finishFacts(await readFocus(phone, await focusing).catch(() => undefined));
    const code =
      error instanceof NoRootError
        ? 'ROOT_DISCOVERY_FAILED'
        : 'SEMANTICS_UNMERGED_INSPECTION_FAILED';
    part({ errors: [captureError(code, messageOf(error))] });
  }
  return undefined;
}

/** Fetches tree and facts, and reports the size that a picture would have. */
export async function captureWithoutPicture(
  phone: Phone,
  part: CaptureListener['part'],
): Promise<void> {
  await reportTree(phone, part, async (focus) => {
    const screenshot = focus && (await phone.pictureSize(focus.state));
    if (screenshot) part({ screenshot });
    return screenshot;
  });
}

/**
 * Fetches picture, tree and facts side by side.
 *
 * Returns a picture of the screen that the tree describes, for comparing with the one annotated.
 * Any picture begun in the idle second before a dump will do, so pictures are taken while the
 * tree is awaited, and the check adds little or no time after it.
 */
export async function captureScreen(
  phone: Phone,
  listener: CaptureListener,
): Promise<Picture | undefined> {
  const begun = performance.now();
  let landed = false;
  const tree = reportTree(phone, listener.part, () => first).finally(() => (landed = true));
  const first = phone.picture().then(
    (picture) => (listener.picture(picture), picture),
    (error: unknown) => void listener.pictureFailed(messageOf(error)),
  );
  const another = (): Promise<Picture | undefined> => phone.picture().catch(() => undefined);

  let taken = [{ begun, picture: first }];
  for (let latest = await first; latest && !landed;) {
    const next = { begun: performance.now(), picture: another() };
    taken = [...taken.slice(-KEPT_PICTURES), next];
    // Without the pause, a fast phone would take screenshots without a break.
    const paced = Promise.all([next.picture, pause(IDLE_MS / 3)]).then(([picture]) => picture);
    latest = await Promise.race([tree.then(() => undefined), paced]);
  }
  const since = await tree;
  if (since === undefined || !(await first)) return undefined;
  // The earliest, because the screen can change again while uiautomator ends.
  return taken.find((each) => each.begun >= since)?.picture ?? another();
}
