import { ReadableStream } from '@yume-chan/stream-extra';
import fc from 'fast-check';
import { describe, it } from 'vitest';
import { NOTES_XML, png } from '../../tests/support/fixtures';
import {
  editedBytes,
  editedJson,
  FUZZING,
  survives,
  survivesText,
} from '../../tests/support/mutations';
import { InputError } from '../core/errors';
import { rect } from '../core/screen/geometry';
import { parseElapsedMs, readInstallTime, readProcess } from './commands/app-process';
import { readDisplay } from './commands/configuration';
import { parseActivityState, parseLaunchIntent } from './commands/dumpsys-activity';
import { parseDisplays } from './commands/dumpsys-display';
import { frameSummary } from './commands/dumpsys-gfxinfo';
import { parseInputShown } from './commands/dumpsys-input-method';
import { memorySummary } from './commands/dumpsys-meminfo';
import { parsePackage } from './commands/dumpsys-package';
import { parseWindowList, parseWindowState } from './commands/dumpsys-window';
import { parseTouchscreens, StrokeReader } from './commands/getevent';
import { parseInputFailure } from './commands/input';
import { parseLaunchers, parsePackageList } from './commands/launcher';
import { crashesOf, logSummary, parseAnr, parseLog } from './commands/logcat';
import { parseScreencap } from './commands/screencap';
import { parseScreenrecordFailure } from './commands/screenrecord';
import { parseUiautomator } from './commands/uiautomator';
import { parseWmDensity, parseWmSize } from './commands/wm';
import { CommandError } from './transport/errors';
import { Sidekick } from './sidekick/client';
import { framed } from './sidekick/framing';
import { readComposeRoots } from './sidekick/screen';
import { Desktop } from './simulator/desktop';
import { dumpsys } from './simulator/dumpsys';
import { runtimeReply } from './simulator/runtime';
import { defaultSettings } from './simulator/settings';
import { sidekickFile, sidekickReply, sidekickToken } from './simulator/sidekick';
import { FrameSplitter, TornFrameError } from './video/frame-splitter';

const APP = 'com.example.fernway';
const desktop = new Desktop();
const settings = { ...defaultSettings(), sidekick: {}, dialog: true, displayScale: 0.5 };
const dumped = (...topic) =>
  [26, 30, 35].map((sdk) => dumpsys(topic, desktop, { ...settings, sdk, keyboard: true }));
const printed = (line, pid = 4321) =>
  runtimeReply(line.split(' '), desktop, { ...settings, pid }).stdout;
const shellOf = (text) => async () => ({ stdout: Buffer.from(text), stderr: '', exitCode: 0 });

const PANEL = `DisplayDeviceInfo{"Built-in Screen": uniqueId="local:1", 1080 x 2400, modeId 1, density 420}
  mOverrideDisplayInfo=DisplayInfo{"Built-in Screen", real 1080 x 2400, density 420}`;
const DISPLAY = `Physical size: 1080x2400
Physical density: 420
Locales for ${APP} for user 0 are [zh-Hans-CN,he]
`;
const LOG = `1700000000.123 4000 4000 E AndroidRuntime: FATAL EXCEPTION: main
1700000000.123 4000 4000 E AndroidRuntime: Process: ${APP}, PID: 4000
1700000000.124 4000 4000 E AndroidRuntime: Caused by: java.lang.IllegalStateException: No price
1700000000.124 4000 4000 E AndroidRuntime: \tat ${APP}.CartKt.total(Cart.kt:12)
11-14 22:13:20.125 W/Fernway ( 4000): java.io.IOException: 2 tries`;
const EXIT = `ApplicationExitInfo #0:
  timestamp=2024-05-01 10:00:00.000 pid=4000 reason=6 (ANR)
  description=Input dispatching timed out state=empty`;
const TOUCHSCREEN = `add device 1: /dev/input/event2
    ABS (0003): ABS_MT_SLOT : value 0, min 0, max 9
                ABS_MT_POSITION_X : value 0, min 0, max 1079
                ABS_MT_POSITION_Y : value 0, min 0, max 2399`;
const TAP = `[ 1.000000] EV_ABS ABS_MT_TRACKING_ID 00000001
[ 1.000000] EV_ABS ABS_MT_POSITION_X 00000100
[ 1.000000] EV_ABS ABS_MT_POSITION_Y 00000200
[ 1.000000] EV_SYN SYN_REPORT 00000000
[ 1.100000] EV_ABS ABS_MT_TRACKING_ID ffffffff
[ 1.100000] EV_SYN SYN_REPORT 00000000
`;

function summarizeLog(text) {
  const lines = parseLog(text);
  return logSummary(lines, crashesOf(lines, APP), APP);
}

describe('what a phone prints, mutated, gives a result or a typed error', FUZZING, () => {
  it.each([
    ['dumpsys window displays', parseWindowState, dumped('window', 'displays')],
    ['dumpsys window windows', parseWindowList, dumped('window', 'windows')],
    [
      'dumpsys activity',
      parseActivityState,
      dumped('activity', 'activities').map((text) => text + dumped('window', 'displays')[2]),
    ],
    ['the launching intent', parseLaunchIntent, dumped('activity', 'activities')],
    [
      'the display settings',
      (text) => readDisplay(shellOf(text), APP),
      dumped('activity', 'activities').map((text) => text + DISPLAY),
    ],
    ['ps', parseElapsedMs, ['  1-02:03:04\n']],
    ['getevent -lp', parseTouchscreens, [TOUCHSCREEN]],
    ['getevent -lt', (text) => new StrokeReader(parseTouchscreens(TOUCHSCREEN)).push(text), [TAP]],
    ['dumpsys activity exit-info', (text) => parseAnr(text, 0, { zone: '+0900' }), [EXIT]],
    ['dumpsys display', parseDisplays, [dumped('display')[0] + PANEL]],
    ['dumpsys input_method', parseInputShown, dumped('input_method')],
    ['dumpsys package', parsePackage, dumped('package', APP)],
    ['dumpsys meminfo', memorySummary, [printed(`dumpsys meminfo ${APP}`)]],
    ['dumpsys gfxinfo', frameSummary, [printed(`dumpsys gfxinfo ${APP}`)]],
    ['wm size', parseWmSize, ['Physical size: 1080x2400\nOverride size: 540x1200\n']],
    ['wm density', parseWmDensity, ['Physical density: 420\nOverride density: 320\n']],
    ['pm list packages', parsePackageList, [`package:${APP}\npackage:org.other\n`]],
    [
      'pm path and pidof',
      (text) => readProcess(shellOf(text), APP),
      [printed(`pm path ${APP}`), '4321\n'],
    ],
    ['stat and date', (text) => readInstallTime(shellOf(text), 'a.apk'), ['1700000000 +0900\n']],
    [
      'query-activities',
      parseLaunchers,
      [`1 activities found:\n  Activity #0:\n    ${APP}/.Main\n`],
    ],
    ['logcat', summarizeLog, [LOG]],
    ['input', parseInputFailure, ['\njava.lang.NullPointerException: no\n\tat a.B(B.java:1)\n']],
    [
      'screenrecord',
      (stderr) => parseScreenrecordFailure({ stderr, exitCode: 1 }),
      ['ERROR: no encoder.\n'],
    ],
  ])('%s', (_, parse, samples) => survivesText(samples, parse));

  it('uiautomator', () =>
    survivesText(
      [`UI hierchary dumped to: /a.xml\n${NOTES_XML}`, 'ERROR: could not get idle state.\n'],
      parseUiautomator,
      [CommandError, InputError],
    ));

  it('screencap', () =>
    survives(editedBytes(png(4, 4)), (stdout) => parseScreencap({ stdout, stderr: '' }), [
      CommandError,
    ]));

  it('H.264, in chunks of any size', () => {
    const unit = (...bytes) => [0, 0, 0, 1, ...bytes];
    const stream = [
      unit(0x67, 0x64, 0, 0x32, 0xac),
      unit(0x68, 0xee),
      unit(0x65, 0x88, 7),
      unit(0x41, 0x88, 7),
      unit(0x41, 0x12, 7),
    ].flat();
    const run = fc
      .tuple(fc.nat(stream.length - 1), fc.integer({ min: 1, max: 8 }))
      .map(([at, length]) => Buffer.alloc(200_000, Uint8Array.from(stream.slice(at, at + length))));
    const inputs = fc.oneof(
      { arbitrary: editedBytes(stream), weight: 19 },
      { arbitrary: run, weight: 1 },
    );
    const split = ([bytes, pieces, flushes]) => {
      const splitter = new FrameSplitter();
      const step = Math.ceil(bytes.length / pieces);
      for (let at = 0; at < bytes.length; at += step) {
        splitter.push(bytes.subarray(at, at + step));
        if (flushes) splitter.flush();
      }
    };
    return survives(fc.tuple(inputs, fc.integer({ min: 1, max: 40 }), fc.boolean()), split, [
      TornFrameError,
      CommandError,
    ]);
  });

  describe('the sidekick’s', () => {
    const file = sidekickFile(APP, 0, settings).stdout;
    const request = { id: 'req_1', token: sidekickToken(settings), method: 'inspectCurrentScreen' };
    const reply = sidekickReply(JSON.stringify(request), desktop, settings);

    function read(fileText, replyBytes) {
      const socket = async () => ({
        readable: new ReadableStream({ start: (out) => (out.enqueue(replyBytes), out.close()) }),
        writable: new WritableStream(),
        close() {},
      });
      const services = {
        shell: shellOf(fileText),
        socket,
        closed: new AbortController().signal,
        stretched: (ms) => ms,
      };
      const sidekick = new Sidekick(services, { packageName: APP, userId: 0 });
      const window = { main: true, frame: rect(0, 0, 540, 1200) };
      return readComposeRoots(sidekick, APP + desktop.activity, window);
    }

    it('file', () =>
      survives(editedJson(file), (text) => read(text, framed(reply)), [CommandError]));
    it('framing', () =>
      survives(editedBytes(framed(reply)), (bytes) => read(file, bytes), [CommandError]));
    it('replies', () =>
      survives(editedJson(reply), (text) => read(file, framed(text)), [CommandError]));
  });
});
