import { execFileSync } from 'node:child_process';
import { mkdirSync, readFileSync } from 'node:fs';
import { deviceWorker } from '../support/device-worker';
import { expect, test } from '../support/reviewer';

const FPS = 30;
/** Ten seconds, which is also how far apart a phone's key frames are. */
const FRAMES = 300;
const BITS = 9;
const ROUNDS = 5;
const MINUTES = 5;

/** A moving picture whose top edge spells each frame's number in black and white. */
function makeStream(file) {
  const bits = Array.from(
    { length: BITS },
    (_, bit) => `drawbox=${bit * 120}:0:120:120:white:fill:enable='bitand(n,${1 << bit})'`,
  );
  const run = (program, ...args) => {
    try {
      return execFileSync(program, ['-loglevel', 'error', ...args], { encoding: 'utf8' });
    } catch (cause) {
      throw new Error(`The video benchmark needs ${program}, with libx264.`, { cause });
    }
  };
  run(
    'ffmpeg',
    ...['-f', 'lavfi', '-i', `testsrc2=size=1080x2400:rate=${FPS}`, '-frames:v', String(FRAMES)],
    ...['-vf', ['drawbox=0:0:1080:120:black:fill', ...bits].join(), '-pix_fmt', 'yuv420p'],
    ...['-c:v', 'libx264', '-preset', 'veryfast', '-profile:v', 'baseline', '-b:v', '8M'],
    ...['-g', String(FRAMES), '-sc_threshold', '0', file],
  );
  const sizes = run('ffprobe', '-show_entries', 'packet=size', '-of', 'csv=p=0', file);
  return { base64: readFileSync(file, 'base64'), sizes: sizes.trim().split('\n').map(Number) };
}

/** Runs in the device worker. Phone and bare loop get the same frames at the same pace. */
function install({ base64, sizes, fps }) {
  const text = atob(base64);
  const bytes = new Uint8Array(text.length).map((_, at) => text.charCodeAt(at));
  let end = 0;
  const frames = sizes.map((size) => bytes.subarray(end, (end += size)));
  const now = () => performance.timeOrigin + performance.now();

  async function* paced(count, begun = now()) {
    for (let index = 0; index < count; index++) {
      const wait = begun + (index * 1000) / fps - now();
      if (wait > 0) await new Promise((resolve) => setTimeout(resolve, wait));
      yield frames[index % frames.length];
    }
  }

  globalThis.runsBegun = [];
  globalThis.standInPhone().record = async function* (_screen, _args, ended) {
    globalThis.runsBegun.push(now());
    // Like a phone, it stops after three minutes, and its chunks ignore the frames.
    for await (const frame of paced(180 * fps, globalThis.runsBegun.at(-1))) {
      if (ended.aborted) return;
      for (let at = 0; at < frame.length; at += 16_000)
        yield { stdout: frame.subarray(at, at + 16_000) };
    }
  };

  globalThis.bareLoop = async () => {
    let [decoded, timestamp] = [0, 0];
    const decoder = new VideoDecoder({
      output: (frame) => (decoded++, frame.close()),
      error: console.error,
    });
    const profile = [...bytes.subarray(5, 8)].map((byte) => byte.toString(16).padStart(2, '0'));
    decoder.configure({ codec: `avc1.${profile.join('')}`, optimizeForLatency: true });
    const begun = now();
    for await (const data of paced(frames.length)) {
      decoder.decode(
        new EncodedVideoChunk({ type: timestamp ? 'delta' : 'key', timestamp: timestamp++, data }),
      );
    }
    await new Promise((resolve) => setTimeout(resolve, 1000 / fps));
    decoder.close();
    return decoded / ((now() - begun) / 1000);
  };
}

/** Reads the frame's number off the page's canvas at every refresh. Returns when each first showed. */
function watchCanvas(page, seconds) {
  return page.evaluate(
    async ([seconds, bits]) => {
      const canvas = document.querySelector('canvas');
      const pen = new OffscreenCanvas(bits, 1).getContext('2d', { willReadFrequently: true });
      pen.imageSmoothingEnabled = false;
      const seen = [];
      for (const end = performance.now() + seconds * 1000; performance.now() < end;) {
        await new Promise(requestAnimationFrame);
        pen.drawImage(canvas, 0, canvas.height / 40, canvas.width, 1, 0, 0, bits, 1);
        const { data } = pen.getImageData(0, 0, bits, 1);
        let number = 0;
        for (let bit = 0; bit < bits; bit++) if (data[bit * 4] > 127) number += 1 << bit;
        if (number !== seen.at(-1)?.number)
          seen.push({ number, at: performance.timeOrigin + performance.now() });
      }
      return seen.slice(1);
    },
    [seconds, BITS],
  );
}

const median = (values) => values.toSorted((a, b) => a - b)[values.length >> 1];
const sum = (values) => values.reduce((total, value) => total + value);

async function start({ page, reviewer }, info) {
  mkdirSync(info.outputDir, { recursive: true });
  await reviewer.usb('set', {});
  const worker = deviceWorker(page);
  await worker.evaluate(install, { ...makeStream(info.outputPath('video.h264')), fps: FPS });
  await reviewer.connect();
  await expect(page.getByText('Live', { exact: true })).toBeVisible();
  return worker;
}

test('the page shows the frames that a bare decoder manages', async ({ page, reviewer }, info) => {
  test.setTimeout(400_000);
  const worker = await start({ page, reviewer }, info);
  const [bare, shown] = [[], []];
  for (let round = 0; round < ROUNDS; round++) {
    await reviewer.press('Overview');
    bare.push(await worker.evaluate(() => globalThis.bareLoop()));
    await reviewer.press('Phone');
    await expect(page.getByText('Live', { exact: true })).toBeVisible();
    shown.push((await watchCanvas(page, FRAMES / FPS)).length / (FRAMES / FPS));
  }
  const ratio = sum(shown) / sum(bare);
  const list = (rates) => rates.map((rate) => rate.toFixed(1)).join(' ');
  console.log(`Frames a second of 1080x2400 at ${FPS}, in turns:`);
  console.log(`  bare decoder  ${list(bare)}\n  on the page   ${list(shown)}`);
  console.log(`  ratio ${ratio.toFixed(3)}  target 0.9`);
  expect(ratio).toBeGreaterThanOrEqual(0.9);
});

test('neither delay nor memory builds up in five minutes', async ({
  page,
  reviewer,
  browser,
}, info) => {
  test.setTimeout((MINUTES + 4) * 60_000);
  const worker = await start({ page, reviewer }, info);
  const cdp = await browser.newBrowserCDPSession();
  async function megabytes() {
    const ids = (await cdp.send('SystemInfo.getProcessInfo')).processInfo.map(({ id }) => id);
    const kilobytes = execFileSync('ps', ['-o', 'rss=', '-p', ids.join()], { encoding: 'utf8' });
    return sum(kilobytes.trim().split(/\s+/).map(Number)) / 1024;
  }

  const minutes = [];
  for (let minute = 0; minute < MINUTES; minute++) {
    const [seen, memory] = [[], []];
    for (let part = 0; part < 6; part++) {
      seen.push(...(await watchCanvas(page, 10)));
      memory.push(await megabytes());
    }
    expect(seen.length, 'The page gave up on video. Is this computer busy?').toBeGreaterThan(0);
    const runs = await worker.evaluate(() => globalThis.runsBegun);
    // The numbers repeat, so this would miss a delay of exactly one round, and no other.
    const delays = seen.map(({ number, at }) => {
      const sinceFirst = at - runs.findLast((begun) => begun <= at) - (number * 1000) / FPS;
      return sinceFirst % ((FRAMES * 1000) / FPS);
    });
    minutes.push({
      fps: seen.length / 60,
      delay: median(delays),
      memory: median(memory),
      runs: runs.length,
    });
  }

  for (const [index, { fps, delay, memory, runs }] of minutes.entries()) {
    console.log(
      `  minute ${index + 1}  ${fps.toFixed(1)} frames/s  delay ${delay.toFixed(0)} ms  browser ${memory.toFixed(0)} MB  recordings so far ${runs}`,
    );
  }
  for (const [name, target] of [
    ['delay', 1.5],
    ['memory', 1.1],
  ]) {
    // The worst minute counts, because the phone's time limit would clear a delay on the way.
    const ratio = Math.max(...minutes.slice(1).map((minute) => minute[name])) / minutes[0][name];
    console.log(`  ${name}, worst later minute over first  ${ratio.toFixed(3)}  target ${target}`);
    expect.soft(ratio).toBeLessThanOrEqual(target);
  }
});
