import { CommandError, DisconnectedError } from '../transport/errors';
import type { Phone } from '../phone';
import type { Size } from '../../core/screen/geometry';
import { playRecording, TooSlowError, type Playback } from './recording';

/** Longer than the gap between two frames of a moving screen, and too short to notice. */
const QUIET_MS = 60;
const MAX_QUIET_MS = 1000;
/** A run that lasted this long was sound, however it ended. */
const SOUND_RUN_MS = 10_000;
const MAX_SHORT_RUNS = 4;

function reasonOf(error: unknown): string {
  if (error instanceof CommandError) return error.message;
  if (error instanceof TooSlowError) return 'This computer decodes the video too slowly.';
  if (error instanceof DOMException && error.name === 'NotSupportedError') {
    return 'This browser cannot decode the phone’s H.264 video.';
  }
  return 'The phone’s video keeps breaking off.';
}

/**
 * Plays the phone's screen, and records anew at the phone's time limit and after a fault, because
 * that brings a key frame. Resolves to the reason if it gives up, and to nothing when stopped.
 */
export async function playVideo(
  phone: Phone,
  display: Size,
  show: (frame: VideoFrame) => void,
  stopped: AbortSignal,
): Promise<string | undefined> {
  if (typeof VideoDecoder === 'undefined') return 'This browser cannot decode video.';
  const playback: Playback = { quietMs: QUIET_MS, show };
  for (let shortRuns = 0; ;) {
    const begun = performance.now();
    let fault: unknown;
    try {
      playback.displayId = await phone.displayId();
      await playRecording(phone.services, playback, stopped);
    } catch (error) {
      fault = error;
    }
    if (stopped.aborted || phone.services.closed.aborted) return undefined;
    shortRuns = performance.now() - begun < SOUND_RUN_MS ? shortRuns + 1 : 0;
    if (fault instanceof CommandError || shortRuns >= MAX_SHORT_RUNS) return reasonOf(fault);

    if (fault instanceof TooSlowError) {
      // One stall says little about the computer.
      if (shortRuns > 1) playback.size = { width: display.width / 2, height: display.height / 2 };
    } else if (fault && !(fault instanceof DisconnectedError)) {
      // Most likely the link stalled inside a frame, and half of it was decoded.
      playback.quietMs = Math.min(playback.quietMs * 3, MAX_QUIET_MS);
    }
  }
}
