import {
  parseScreenrecordFailure,
  screenrecordLine,
  type Recording,
} from '../commands/screenrecord';
import { unlessAborted } from '../transport/deadline';
import { CommandError } from '../transport/errors';
import type { Services } from '../transport/services';
import { Backlog } from './backlog';
import { FrameSplitter, type EncodedFrame } from './frame-splitter';

/** Frames come faster than this computer decodes them. */
export class TooSlowError extends Error {}

/** The decoder's own queue cannot be thinned out, so it is kept this short. */
const IN_DECODER = 3;
const FIRST_FRAME_MS = 10_000;

export interface Playback extends Recording {
  /** After this much silence the frame under way is taken as finished. */
  quietMs: number;
  show(frame: VideoFrame): void;
}

/** Plays one run of `screenrecord`. Resolves when the phone ends it, and rejects if it goes wrong. */
export async function playRecording(
  services: Services,
  playback: Playback,
  stopped: AbortSignal,
): Promise<void> {
  const over = new AbortController();
  const fail = (error: unknown): void => over.abort(error);
  const splitter = new FrameSplitter();
  const backlog = new Backlog();
  const silence = new CommandError('The phone gave no video.');
  const firstFrame = setTimeout(() => fail(silence), FIRST_FRAME_MS);
  let quiet: ReturnType<typeof setTimeout> | undefined;
  let codec: string | undefined;
  let timestamp = 0;

  const decoder = new VideoDecoder({
    output(frame) {
      clearTimeout(firstFrame);
      playback.show(frame);
    },
    error: fail,
  });

  function feed(): void {
    while (decoder.state !== 'closed' && decoder.decodeQueueSize < IN_DECODER) {
      const frame = backlog.take();
      if (!frame) return;
      if (frame.codec && frame.codec !== codec) {
        codec = frame.codec;
        // A hardware decoder may hold frames back for reordering, the last of a still screen too.
        decoder.configure({
          codec,
          optimizeForLatency: true,
          hardwareAcceleration: 'prefer-software',
        });
      }
      const type = frame.key ? 'key' : 'delta';
      decoder.decode(new EncodedVideoChunk({ type, timestamp: timestamp++, data: frame.bytes }));
    }
  }

  function take(split: () => (EncodedFrame | undefined)[]): void {
    try {
      for (const frame of over.signal.aborted ? [] : split()) {
        if (frame && !backlog.add(frame, performance.now())) throw new TooSlowError();
      }
      feed();
    } catch (error) {
      fail(error);
    }
  }
  const flush = (): void => take(() => [splitter.flush()]);

  function onOutput(bytes: Uint8Array): void {
    clearTimeout(quiet);
    quiet = setTimeout(flush, playback.quietMs);
    take(() => splitter.push(bytes));
  }

  decoder.ondequeue = () => take(() => []);
  stopped.addEventListener('abort', () => fail(stopped.reason), { signal: over.signal });
  try {
    stopped.throwIfAborted();
    const running = services.stream(screenrecordLine(playback), onOutput, over.signal);
    const ending = await unlessAborted(running, over.signal);
    flush();
    if (!codec) throw new CommandError(parseScreenrecordFailure(ending));
  } finally {
    over.abort();
    clearTimeout(firstFrame);
    clearTimeout(quiet);
    if (decoder.state !== 'closed') decoder.close();
  }
}
