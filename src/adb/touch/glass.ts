import type { GlassTouch } from '../../core/screen/glass-touch';
import { geteventLine, StrokeReader, type Stroke, type Touchscreen } from '../commands/getevent';
import type { Phone } from '../phone';
import { pause } from '../transport/deadline';
import { textOf } from '../transport/shell';
import { interpret, showsApp } from './interpret';

/** By then the Recents button has taken the app from the front. */
const RECENTS_MS = 400;
const DROPPED: GlassTouch = { is: 'dropped' };

export interface Glass {
  phone: Phone;
  screens: Touchscreen[];
  gestural: boolean;
}

/**
 * Follows one touch from its landing. The polled state may be a second old, so it is read again at
 * once, and once more after the finger has left.
 */
async function outcomeOf(
  { phone, gestural }: Glass,
  packageName: string,
  lifted: Promise<Stroke | undefined>,
): Promise<GlassTouch> {
  const before = phone.latest;
  const during = await phone.state();
  const [stroke, window, size] = await Promise.all([
    lifted,
    phone.focusedWindow(during),
    phone.pictureSize(during),
  ]);
  if (!stroke || !before || !size) return DROPPED;
  const scale = size.width / (during.facts.widthPx ?? size.width);
  const meaning = interpret(stroke, { packageName, gestural, before, during, window }, scale);

  if (meaning === 'side-button') await pause(RECENTS_MS);
  // A keyboard or another app that is there only now is what the touch opened.
  const after = await phone.state();
  if (after.locked) return DROPPED;
  if (meaning === 'typing' || meaning === 'dropped') return { is: meaning };
  if (meaning === 'side-button' && !showsApp(after, packageName)) return DROPPED;
  const gesture = meaning === 'side-button' ? { action: 'back' as const } : meaning;
  return { is: 'gesture', gesture, pictureWidth: size.width };
}

/**
 * Reports touches until `stop`. Resolves to false if getevent ended by itself.
 * @param report gets each outcome as a promise, as the finger lands
 */
export async function readGlass(
  glass: Glass,
  packageName: string,
  report: (outcome: Promise<GlassTouch>) => void,
  stop: AbortSignal,
): Promise<boolean> {
  const { phone, screens } = glass;
  const reader = new StrokeReader(screens);
  let lift: ((stroke?: Stroke) => void) | undefined;

  function onOutput(bytes: Uint8Array): void {
    if (stop.aborted) return;
    for (const event of reader.push(textOf(bytes))) {
      // Not one long action, or a thumb that rests on the glass would outdate every tree.
      phone.actions.mark();
      // Only a second touchscreen can land a finger while one is down.
      lift?.(event === 'down' ? undefined : event);
      lift = undefined;
      if (event !== 'down') continue;
      const lifted = new Promise<Stroke | undefined>((resolve) => (lift = resolve));
      report(outcomeOf(glass, packageName, lifted).catch(() => DROPPED));
    }
  }

  // getevent does not flush its output into a pipe.
  await phone.services.terminal(geteventLine(screens), onOutput, stop).catch(() => {});
  lift?.();
  return stop.aborted;
}
