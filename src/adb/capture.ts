import { messageOf } from '../core/errors';
import { present } from '../core/lists';
import { captureError, type Screen } from '../core/schema/screen';
import { scaleRoots } from '../core/screen/fit';
import { rootsOf } from '../core/screen/roots';
import { factFields, treeFields } from '../core/screen/screen';
import { readPackage } from './commands/dumpsys-package';
import { parseWindowList } from './commands/dumpsys-window';
import type { Picture } from './commands/screencap';
import { NoRootError } from './commands/uiautomator';
import { pause } from './deadline';
import type { Phone } from './phone';
import type { PhoneState } from './phone-state';
import { readText } from './shell';

/** Told of each part as it lands. A part that fails is reported too, and stops no other. */
export interface CaptureListener {
  picture(picture: Picture): void;
  pictureFailed(reason: string): void;
  part(part: Partial<Screen>): void;
}

/** uiautomator dumps only after this long without a change. */
const IDLE_MS = 1000;

async function captureFacts(
  phone: Phone,
  listener: CaptureListener,
): Promise<PhoneState | undefined> {
  try {
    const state = await phone.state();
    const { packageName, focusedWindow, facts } = state;
    const [app, windows] = await Promise.all([
      packageName ? readPackage(phone.shell, packageName).catch(() => undefined) : undefined,
      readText(phone.shell, 'dumpsys window windows').then(parseWindowList, () => []),
    ]);
    const secure = windows.some((window) => window.secure && window.title === focusedWindow);
    listener.part({
      ...factFields(facts),
      ...(packageName && { app: app ?? { packageName, debuggable: false } }),
      errors: present([
        !facts.activityName && captureError('NO_ACTIVITY', 'No activity was in front.'),
        secure &&
          captureError(
            'SECURE_WINDOW',
            'This window forbids screenshots, so its picture is black. Its elements can still be chosen.',
          ),
      ]),
    });
    return state;
  } catch (error) {
    const message = `The activity could not be read. ${messageOf(error)}`;
    listener.part({ errors: [captureError('NO_ACTIVITY', message)] });
    return undefined;
  }
}

/**
 * Fetches picture, tree and facts side by side.
 *
 * Returns a picture of the screen that the tree describes, for comparing with the one annotated.
 * Any picture begun in the idle second before the dump will do, so pictures are taken while the
 * tree is awaited, and the check adds little or no time after it.
 */
export async function captureScreen(
  phone: Phone,
  listener: CaptureListener,
): Promise<Picture | undefined> {
  let begun = performance.now();
  const dumping = phone.tree();
  const facts = captureFacts(phone, listener);
  const first = phone.picture().then(
    (picture) => (listener.picture(picture), picture),
    (error: unknown) => void listener.pictureFailed(messageOf(error)),
  );

  let dumpedAt = Infinity;
  const tree = (async (): Promise<boolean> => {
    try {
      const dump = await dumping.finally(() => (dumpedAt = performance.now()));
      const [state, picture] = await Promise.all([facts, first]);
      const { widthPx = 0, heightPx = 0 } = state?.facts ?? {};
      // Under a display-size override the tree is in display pixels and the picture may not be.
      const short = Math.min(widthPx, heightPx);
      const scale = picture && short ? Math.min(picture.width, picture.height) / short : 1;
      listener.part(treeFields(scaleRoots(rootsOf(dump), scale)));
      return true;
    } catch (error) {
      const code =
        error instanceof NoRootError
          ? 'ROOT_DISCOVERY_FAILED'
          : 'SEMANTICS_UNMERGED_INSPECTION_FAILED';
      listener.part({ errors: [captureError(code, messageOf(error))] });
      return false;
    }
  })();

  let latest = await first;
  const tooEarly = (): boolean => begun < dumpedAt - IDLE_MS;
  while (latest && tooEarly()) {
    const nextBegun = performance.now();
    const next = phone.picture().catch(() => undefined);
    // The pause spares a fast phone.
    await Promise.race([tree, Promise.all([next, pause(IDLE_MS / 3)])]);
    if (tooEarly()) [begun, latest] = [nextBegun, await next];
  }
  const [dumped] = await Promise.all([tree, facts]);
  return dumped ? latest : undefined;
}
