import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { parseLaunchIntent } from '../../src/adb/commands/dumpsys-activity';
import { parseWindowState } from '../../src/adb/commands/dumpsys-window';
import { parseTouchscreens, StrokeReader } from '../../src/adb/commands/getevent';
import { interpret } from '../../src/adb/touch/interpret';
import { point, rect } from '../../src/core/screen/geometry';

const recorded = (path) => readFileSync(join(process.env.CORPUS, path), 'utf8');
const APP = 'com.example.app';

it('has a test for every recording of getevent and of the activities', () => {
  const used = JSON.parse(recorded('driving/manifest.json'))
    .map(({ file }) => file)
    .filter((file) => /^(getevent|dumpsys-activities)/.test(file));
  const source = readFileSync(import.meta.filename, 'utf8');
  expect(used.filter((file) => !source.includes(file))).toEqual([]);
});

describe.each([
  ['a pipe', '\n'],
  ['a PTY', '\r\n'],
  ['two PTYs', '\r\r\n'],
])('through %s', (_, ending) => {
  const read = (file) => recorded(`driving/${file}`).replaceAll('\n', ending);
  const emulator = () => parseTouchscreens(read('getevent-p-and-lp-emulator.txt'));

  /** Fed in pieces that end in mid-line. */
  function meaningOf(file, rotation = 0) {
    const reader = new StrokeReader(emulator());
    const events = read(file)
      .match(/[^]{1,37}/g)
      .flatMap((piece) => reader.push(piece));
    expect(events).toEqual(['down', expect.anything()]);
    const [widthPx, heightPx] = rotation ? [2400, 1080] : [1080, 2400];
    const facts = { widthPx, heightPx, densityDpi: 420, windowMode: 'FULLSCREEN' };
    const state = { packageName: APP, focusTitle: `${APP}/.Main`, rotation, facts };
    return interpret(events[1], { packageName: APP, before: state, during: state }, 1);
  }

  it('finds an emulator’s touchscreen', () => {
    const axis = { min: 0, max: 32767 };
    expect(emulator()).toEqual([{ path: '/dev/input/event1', x: axis, y: axis }]);
  });

  it('finds a phone’s touchscreen', () => {
    // The excerpt begins after the line that names the node.
    const output = `add device 1: /dev/input/event7${ending}${read('getevent-lp-melfas-phone.txt')}`;
    expect(parseTouchscreens(output)).toMatchObject([{ x: { max: 720 }, y: { max: 1280 } }]);
  });

  it('reads a swipe', () => {
    expect(meaningOf('getevent-lt-swipe.txt')).toEqual({
      action: 'swipe',
      from: point(700, 1600),
      to: point(700, 1000),
      ms: 1150,
    });
  });

  it('reads a tap on a turned phone', () => {
    expect(meaningOf('getevent-lt-tap-rotation-90.txt', 1)).toEqual({
      action: 'tap',
      at: point(900, 780),
    });
  });

  it('drops a tap whose X was never sent, and places it after a touch that sent one', () => {
    const file = 'getevent-lt-tap-missing-x.txt';
    expect(meaningOf(file)).toBe('dropped');
    const events = new StrokeReader(emulator()).push(read('getevent-lt-swipe.txt') + read(file));
    const [[x, y]] = events[3].points;
    expect([Math.round(x * 1080), Math.round(y * 2400)]).toEqual([700, 700]);
  });

  it('reads the launching intent', () => {
    const output = read('dumpsys-activities-intent-api36.txt');
    expect(parseLaunchIntent(output)).toEqual({
      component: 'com.google.android.settings.intelligence/.modules.search.SearchActivity',
      caller: 'com.android.settings',
    });
    // No recording has a link, so one is put where Android prints it.
    const linked = output.replace(' flg=', ' dat=app://a/b?c=d flg=');
    expect(parseLaunchIntent(linked).link).toBe('app://a/b?c=d');
  });
});

it('reads the rotation, and where the system takes touches for itself', () => {
  const output = recorded('device/dumpsys-window-displays/api33-keyboard-shown.txt');
  expect(parseWindowState(output)).toMatchObject({
    rotation: 0,
    bars: { status: rect(0, 0, 1080, 66), navigation: rect(0, 2154, 1080, 2220), backEdge: 82 },
  });
});
