import { pinNumbers } from '../../../core/draft/save';
import { minBy } from '../../../core/lists';
import type { DraftItem } from '../../../core/schema/draft';
import { areaOf, contains, point } from '../../../core/screen/geometry';
import { PICTURE_ID, STAGE_ID } from '../../browser/focus';
import type { App } from '../../state/app';
import type { Receiver } from '../../state/attaching.svelte';
import type { Pins } from '../../state/pins.svelte';
import { grabAt } from './tools/grab';

type Needs = Pick<App, 'attaching' | 'drafts' | 'pins' | 'sessions'>;

export function pinReceiver(
  { drafts, pins, sessions }: Needs,
  pin: DraftItem,
): Receiver | undefined {
  const draft = drafts.open;
  if (!draft || !sessions.current) return undefined;
  const number = pinNumbers(sessions.current, draft)[draft.items.indexOf(pin)];
  return {
    owner: { kind: 'pin', sessionId: draft.sessionId, id: pin.draftItemId },
    label: `pin ${number}`,
    ...(pin === pins.selected ? { rank: 1 } : { select: () => pins.write(pin) }),
  };
}

/** The pin whose number or box is under the pointer. Where boxes overlap, the selected one wins. */
function pinUnder(pins: Pins, { clientX, clientY }: DragEvent): DraftItem | undefined {
  const picture = document.getElementById(PICTURE_ID)?.getBoundingClientRect();
  if (!picture) return undefined;
  const scale = picture.width / pins.tree.size.width;
  const at = point((clientX - picture.left) / scale, (clientY - picture.top) / scale);
  const grab = grabAt(pins, at);
  if (grab?.part === 'number') return grab.pin;
  // A note on the whole screen lies under every other pin.
  const under = pins.all.filter(
    (pin) => contains(pin.bounds, at) && (!pin.wholeScreen || !pins.selected),
  );
  return pins.selected && contains(pins.selected.bounds, at)
    ? pins.selected
    : minBy(under, ({ bounds }) => areaOf(bounds));
}

/** Lets the pins on the stage take dropped pictures, until the result is called. */
export function receiveOnStage(app: Needs): (() => void) | undefined {
  const stage = document.getElementById(STAGE_ID);
  const receiverAt = (event: Event): Receiver | undefined => {
    const onStage = event instanceof DragEvent && stage?.contains(event.target as Node);
    const pin = onStage && pinUnder(app.pins, event);
    return pin ? pinReceiver(app, pin) : undefined;
  };
  return stage ? app.attaching.receives(receiverAt)(stage) : undefined;
}
