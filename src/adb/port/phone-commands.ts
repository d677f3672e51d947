import type { CollectionOrder } from '../../core/evidence/collection';
import { pngFrame, type Frame } from '../../core/picture/frame';
import type { Screen } from '../../core/schema/screen';
import { screenFingerprint } from '../../core/screen/fingerprint';
import type { Gesture } from '../../core/screen/gesture';
import type { GlassTouch } from '../../core/screen/glass-touch';
import { captureScreen, captureWithoutPicture } from '../capture';
import { readPid, readProcessAgeMs } from '../commands/app-process';
import { readDisplay } from '../commands/configuration';
import { readLaunchIntent } from '../commands/dumpsys-activity';
import type { LaunchOptions } from '../commands/launcher';
import { collectEvidence } from '../evidence';
import type { Phone } from '../phone';

type CaptureUpdate = { frame: Frame } | { pictureFailed: string } | { part: Partial<Screen> };

/**
 * The commands of the page's `Device` port that need no canvas.
 * @param phone gives the phone that is connected now, and throws if there is none
 */
export function phoneCommands(phone: () => Phone) {
  let watching: AbortController | undefined;

  return {
    async capture(listener: (update: CaptureUpdate) => unknown, { pictures = true } = {}) {
      const deliveries: unknown[] = [];
      let displayRead: Promise<unknown> = Promise.resolve();
      // The facts come again if the front changes, as it does when an activity is made anew.
      const part = (part: Partial<Screen>): void => {
        deliveries.push(listener({ part }));
        const packageName = pictures && part.app?.packageName;
        if (!packageName) return;
        displayRead = displayRead
          .then(() => readDisplay(phone().shell, packageName, phone().userOf(packageName)))
          .then((reading) => listener({ part: { display: reading?.settings } }))
          .catch(() => {});
      };
      const checked = pictures
        ? await captureScreen(phone(), {
            picture: (picture) => deliveries.push(listener({ frame: pngFrame(picture) })),
            pictureFailed: (pictureFailed) => deliveries.push(listener({ pictureFailed })),
            part,
          })
        : void (await captureWithoutPicture(phone(), part));
      await Promise.all([...deliveries, displayRead]);
      return checked && pngFrame(checked);
    },

    async fingerprint() {
      const { locked, facts } = await phone().state();
      return locked ? undefined : screenFingerprint(facts);
    },

    async front() {
      const state = await phone().state();
      const { activityName, systemUiKind } = state.facts;
      const asksPermission = systemUiKind === 'permission_dialog';
      return {
        locked: state.locked,
        packageName: state.packageName,
        activityName,
        keyboard: systemUiKind === 'ime',
        systemUiKind,
        behind: asksPermission ? (await readLaunchIntent(phone().shell))?.caller : undefined,
        size: await phone().pictureSize(state),
      };
    },

    perform: async (gesture: Gesture, pictureWidth: number) =>
      phone().perform(gesture, pictureWidth),
    launch: async (packageName: string, how?: LaunchOptions) => phone().launch(packageName, how),

    async launchOf(packageName: string) {
      const { shell } = phone();
      const [pid, intent] = await Promise.all([
        readPid(shell, packageName),
        readLaunchIntent(shell),
      ]);
      return {
        pid,
        link: intent?.component.startsWith(`${packageName}/`) ? intent.link : undefined,
        ageMs: pid && (await readProcessAgeMs(shell, pid)),
      };
    },

    async watchTouches(packageName: string | undefined, listener: (touch: GlassTouch) => void) {
      watching?.abort();
      if (packageName === undefined) return;
      const { signal } = (watching = new AbortController());
      const { watchTouches } = await import('../touch/watch');
      await watchTouches(phone, packageName, listener, signal);
    },

    appStatus: async (packageName: string) => phone().appStatus(packageName),
    collect: async (order: CollectionOrder) => collectEvidence(phone(), order),
  };
}
