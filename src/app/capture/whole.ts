import { proxy } from 'comlink';
import { screenPicture } from '../../core/session/layout';
import type { Screen } from '../../core/schema/screen';
import { stemOf } from '../../core/screen/opened-files';
import { blankScreen, withPart } from '../../core/screen/screen';
import type { Frame } from '../../workers/device';
import { phone } from '../connect/phone.svelte';
import { newId } from '../frame/ids';
import type { Edit } from '../sessions/sessions.svelte';

export interface WholeCapture {
  screen: Screen;
  picture?: Blob;
}

/** A capture that nobody annotates while it lands, so its picture is the one that goes with its tree. */
export async function captureWhole(): Promise<WholeCapture> {
  let screen = blankScreen(newId(), Date.now(), phone.simulated ? 'simulated' : 'phone');
  let first: Frame | undefined;
  const settled = await phone.worker.capture(
    proxy((update) => {
      if ('part' in update) screen = withPart(screen, update.part);
      else if ('frame' in update) first = update.frame;
      else screen = withPart(screen, { screenshot: { captureFailedReason: update.pictureFailed } });
    }),
  );
  const frame = settled ?? first;
  const screenshot = frame ? { width: frame.width, height: frame.height } : screen.screenshot;
  return {
    screen: { ...screen, screenshot, deviceSerial: phone.status.selectedDevice?.serial },
    picture: frame?.blob,
  };
}

export async function openWhole(
  picture: File,
  dump: File | undefined,
): Promise<Required<WholeCapture>> {
  const { frame, part } = await phone.worker.openCapture(picture, dump);
  const { blob, width, height } = frame;
  const fields = {
    ...part,
    displayName: stemOf(picture.name) || 'Screen',
    screenshot: { width, height },
  };
  return { screen: withPart(blankScreen(newId(), Date.now(), 'file'), fields), picture: blob };
}

export function screenEdit({ screen, picture }: WholeCapture, purpose: Screen['purpose']): Edit {
  return {
    changes: [
      {
        type: 'web.addScreen',
        payload: { screen: { ...screen, purpose, followedCovers: screen.covers?.length } },
      },
    ],
    artifacts: picture && new Map([[screenPicture(screen.screenId), picture]]),
  };
}
