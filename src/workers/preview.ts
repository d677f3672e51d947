import { pause } from '../adb/deadline';
import { DisconnectedError } from '../adb/errors';
import type { UsbLink } from '../adb/usb-link';
import { messageOf } from '../core/errors';
import { frameOf, sameBytes, type Frame } from './pictures';

const FRAME_GAP_MS = 150;
const RETRY_MS = 1000;
const POLL_MS = 1000;

export type PreviewUpdate = { frame: Frame } | { problem: string };

/** Sends a picture whenever the screen has changed, and keeps the link's state fresh, until stopped. */
export function runPreview(
  link: UsbLink,
  send: (update: PreviewUpdate) => void,
  stopped: AbortSignal,
): void {
  async function pictures(): Promise<void> {
    let last: Uint8Array | undefined;
    while (!stopped.aborted) {
      try {
        const picture = await link.phone.picture();
        if (!stopped.aborted && !sameBytes(picture.png, last)) send({ frame: frameOf(picture) });
        last = picture.png;
        await pause(FRAME_GAP_MS);
      } catch (error) {
        last = undefined;
        const reportable = !stopped.aborted && !(error instanceof DisconnectedError);
        if (reportable) send({ problem: messageOf(error) });
        await pause(RETRY_MS);
      }
    }
  }

  async function states(): Promise<void> {
    while (!stopped.aborted) {
      await link.poll();
      await pause(POLL_MS);
    }
  }

  void pictures();
  void states();
}
