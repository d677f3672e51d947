// `screenrecord` for the simulated phone, made with the browser's own H.264 encoder.
import { pause } from '../../src/adb/transport/deadline';
import { drawScreen } from '../../src/adb/simulator/paint';

/** Cuts a frame at odd places, with a stall inside it if one is asked for. */
async function* chunked(bytes, video) {
  const half = (bytes.length >> 1) | 1;
  yield { stdout: bytes.subarray(0, 3) };
  yield { stdout: bytes.subarray(3, half) };
  if (video.stallMs) await pause(video.stallMs);
  yield { stdout: bytes.subarray(half) };
}

/**
 * Like a phone, it sends a frame only when the screen changes. `settings.video` may hold `size`,
 * `limitMs`, `stallMs` and `fault`.
 */
export function recorder(settings) {
  return async function* (screen, _args, ended) {
    const { video } = settings;
    if (!video) return yield { stderr: 'screenrecord: inaccessible or not found\n', exitCode: 127 };
    if (video.fault === 'encoder') {
      return yield { stderr: 'ERROR: unable to create video/avc codec instance\n', exitCode: 1 };
    }
    const [, , shownWidth, shownHeight] = screen().box;
    const [width, height] = video.size ?? [shownWidth, shownHeight];
    const canvas = new OffscreenCanvas(width, height);
    const pen = canvas.getContext('2d');
    let deliver;
    const encoder = new VideoEncoder({
      output(chunk) {
        const bytes = new Uint8Array(chunk.byteLength);
        chunk.copyTo(bytes);
        deliver(bytes);
      },
      error: console.error,
    });
    encoder.configure({ codec: 'avc1.420033', width, height, avc: { format: 'annexb' } });

    const until = performance.now() + (video.limitMs ?? 180_000);
    for (let last, count = 0; !ended.aborted && performance.now() < until; await pause(30)) {
      if (last === JSON.stringify(screen())) continue;
      last = JSON.stringify(screen());
      // The picture is fitted inside the video, which keeps its size.
      const picture = drawScreen(screen());
      const scale = Math.min(width / picture.width, height / picture.height);
      const [across, down] = [picture.width * scale, picture.height * scale];
      pen.fillRect(0, 0, width, height);
      pen.drawImage(picture, (width - across) / 2, (height - down) / 2, across, down);
      const frame = new VideoFrame(canvas, { timestamp: count++ * 1e6 });
      const encoded = new Promise((resolve) => (deliver = resolve));
      encoder.encode(frame);
      frame.close();
      await encoder.flush();
      yield* chunked(await encoded, video);
    }
    encoder.close();
  };
}
