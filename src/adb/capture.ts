import { messageOf } from '../core/errors';
import { present } from '../core/lists';
import { captureError, type Screen } from '../core/schema/screen';
import { SCREEN_CHANGED, type Condition } from '../core/screen/conditions';
import { scaleRoots, withoutCovered } from '../core/screen/fit';
import { factFields, treeFields } from '../core/screen/screen';
import { captureTree } from './capture-tree';
import { readPackage } from './commands/dumpsys-package';
import type { Picture } from './commands/screencap';
import { readFocus, sameFront, type Focus } from './focus';
import { pause } from './transport/deadline';
import { NoRootError } from './transport/errors';
import type { Phone } from './phone';
import { IDLE_MS } from './trees';

/** Told of each part as it lands. A part that fails is reported too, and stops no other. */
export interface CaptureListener {
  picture(picture: Picture): void;
  pictureFailed(reason: string): void;
  part(part: Partial<Screen>): void;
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
 * Fetches picture, tree and facts side by side. The facts are read again when the tree lands.
 *
 * Returns a picture of the screen that the tree describes, for comparing with the one annotated.
 * Any picture begun in the idle second before a dump will do, so pictures are taken while the
 * tree is awaited, and the check adds little or no time after it.
 */
export async function captureScreen(
  phone: Phone,
  listener: CaptureListener,
): Promise<Picture | undefined> {
  let begun = performance.now();
  const focusing = readFocus(phone).catch((error: unknown) => {
    const message = `The activity could not be read. ${messageOf(error)}`;
    return void listener.part({ errors: [captureError('NO_ACTIVITY', message)] });
  });
  const reading = captureTree(phone, focusing);
  const facts = focusing.then(async (focus) => focus && listener.part(await factsOf(phone, focus)));
  const first = phone.picture().then(
    (picture) => (listener.picture(picture), picture),
    (error: unknown) => void listener.pictureFailed(messageOf(error)),
  );

  /** An error cannot be taken back, so those of the facts wait for the last reading. */
  async function finishFacts(last: Focus | undefined): Promise<void> {
    const [earlier] = await Promise.all([focusing, facts]);
    if (last && !(earlier && sameFront(earlier.state, last.state)))
      listener.part(await factsOf(phone, last, earlier?.state.locked));
    const focus = last ?? earlier;
    const errors = focus ? errorsOf(focus) : [];
    if (errors.length > 0) listener.part({ errors });
  }

  let since = Infinity;
  const tree = (async (): Promise<boolean> => {
    try {
      const captured = await reading;
      const { focus, outdated } = captured;
      since = captured.since;
      const [picture] = await Promise.all([first, finishFacts(focus)]);
      const { facts: { widthPx = 0, heightPx = 0 } = {}, keyboardFrame } = focus?.state ?? {};
      const roots = keyboardFrame ? withoutCovered(captured.roots, keyboardFrame) : captured.roots;
      // Under a display-size override the tree is in display pixels and the picture may not be.
      const short = Math.min(widthPx, heightPx);
      const scale = picture && short ? Math.min(picture.width, picture.height) / short : 1;
      listener.part({ ...treeFields(scaleRoots(roots, scale)), ...captured.source });
      if (outdated)
        listener.part({ errors: [captureError('SCREEN_CHANGED_DURING_CAPTURE', SCREEN_CHANGED)] });
      return !outdated;
    } catch (error) {
      since = -Infinity;
      // A phone that fell asleep meanwhile gives no tree.
      await finishFacts(await readFocus(phone, await focusing).catch(() => undefined));
      const code =
        error instanceof NoRootError
          ? 'ROOT_DISCOVERY_FAILED'
          : 'SEMANTICS_UNMERGED_INSPECTION_FAILED';
      listener.part({ errors: [captureError(code, messageOf(error))] });
      return false;
    }
  })();

  let latest = await first;
  while (latest && begun < since) {
    const nextBegun = performance.now();
    const next = phone.picture().catch(() => undefined);
    // Without the pause, a fast phone would take screenshots without a break.
    await Promise.race([tree, Promise.all([next, pause(IDLE_MS / 3)])]);
    if (begun >= since) break;
    begun = nextBegun;
    latest = await next;
  }
  const [dumped] = await Promise.all([tree, facts]);
  return dumped ? latest : undefined;
}
