import { describe, expect, it, vi } from 'vitest';
import { plugged } from '../../../tests/support/plugged';
import { run, slowPhone } from '../../../tests/support/slow-phone';
import { point } from '../../core/screen/geometry';
import { parseTouchscreens, StrokeReader } from '../commands/getevent';
import { SLOW } from '../simulator/settings';

const APP = 'com.example.fernway';
const wait = (ms) => vi.advanceTimersByTimeAsync(ms);
const gesture = (gesture, pictureWidth = 1080) => ({ is: 'gesture', gesture, pictureWidth });
const tapAt = (x, y) => gesture({ action: 'tap', at: point(x, y) });

async function watching(device, glass) {
  const touches = [];
  await run(device.watchTouches(APP, (touch) => touches.push(touch)));
  await wait(200);
  /** What one touch is reported as, after its `down`. */
  return async (how, ...args) => {
    await run(glass[how](...args));
    await wait(1500);
    const [down, ...outcomes] = touches.splice(0);
    if (down) expect([down, outcomes.length]).toEqual([{ is: 'down' }, 1]);
    return outcomes[0];
  };
}

async function watched(settings) {
  const rig = await slowPhone(settings);
  return { ...rig, touch: await watching(rig.device, rig.glass) };
}

describe.each([26, 30, 35])('on API %i', (sdk) => {
  it('reports a tap, a long press, a swipe and a swipe from the edge', async () => {
    const { touch } = await watched({ sdk });
    const [from, to] = [point(500, 1800), point(500, 900)];
    expect(await touch('swipe', [500, 1800], [500, 900])).toEqual(
      gesture({ action: 'swipe', from, to, ms: 300 }),
    );
    expect(await touch('longPress', 500, 1800)).toEqual(
      gesture({ action: 'swipe', from, to: from, ms: 700 }),
    );
    expect(await touch('swipe', [1070, 1200], [700, 1220])).toEqual(gesture({ action: 'back' }));
    expect(await touch('tap', 996, 198)).toEqual(tapAt(996, 198));
  });

  it('reports the tap that opens the keyboard, and no place for those on it', async () => {
    const { touch } = await watched({ sdk });
    await touch('tap', 852, 198);
    expect(await touch('tap', 540, 900)).toEqual(tapAt(540, 900));
    expect(await touch('tap', 300, 1900)).toEqual({ is: 'typing' });
  });

  it('stops reading on the lock screen, and goes on after it', async () => {
    const { touch, settings, desktop, glass } = await watched({ sdk });
    settings.locked = true;
    expect(await touch('tap', 300, 1300)).toEqual({ is: 'dropped' });
    expect([await touch('tap', 500, 1300), glass.readers]).toEqual([undefined, 0]);
    desktop.unlock();
    await wait(1500);
    expect(await touch('tap', 996, 198)).toEqual(tapAt(996, 198));
  });
});

it('reports a tap whose place the kernel does not send again', async () => {
  const { touch } = await watched();
  await touch('tap', 200, 468);
  expect(await touch('tap', 200, 468)).toEqual(tapAt(200, 468));
});

it('reports a key that is pressed before any poll has seen the keyboard', async () => {
  const { touch, settings } = await watched();
  settings.keyboard = true;
  expect(await touch('tap', 300, 1900)).toEqual({ is: 'typing' });
});

it('stops reading while another app is in front', async () => {
  const { touch, desktop, glass } = await watched({ startMs: 0 });
  await desktop.launch('com.example.clock');
  expect(await touch('tap', 300, 1300)).toEqual({ is: 'dropped' });
  expect([await touch('tap', 500, 1300), glass.readers]).toEqual([undefined, 0]);
});

it.each([
  ['a secure window', { secure: true }, [540, 900]],
  ['the status bar', {}, [540, 30]],
  ['the gesture bar', {}, [540, 2380]],
  ['the Home button', { gestural: false }, [540, 2340]],
  ['the other app of a split screen', { split: true }, [540, 600]],
])('drops a touch on %s', async (_, settings, at) => {
  const { touch } = await watched(settings);
  expect(await touch('tap', ...at)).toEqual({ is: 'dropped' });
});

it('reports the Back button', async () => {
  const { touch } = await watched({ gestural: false });
  await touch('tap', 996, 198);
  expect(await touch('tap', 240, 2340)).toEqual(gesture({ action: 'back' }));
});

it.each([
  ['turned on its side', { landscape: true }, 2400],
  ['with two touchscreens', { foldable: true }, 1080],
  ['with a size override', { displayScale: 0.5 }, 1080],
])('places a tap on a phone %s', async (_, settings, width) => {
  const { touch } = await watched(settings);
  expect(await touch('tap', 900, 780)).toEqual(
    gesture({ action: 'tap', at: point(900, 780) }, width),
  );
});

it('does not report what `input` does', async () => {
  const { device } = await slowPhone();
  const listener = vi.fn();
  await run(device.watchTouches(APP, listener));
  await run(device.perform({ action: 'tap', at: point(996, 198) }, 1080));
  await wait(1500);
  expect(listener).not.toHaveBeenCalled();
});

it('lets a capture through while a finger rests on the glass', async () => {
  const { glass, capture } = await watched();
  void glass.swipe([20, 300], [20, 300], 20_000);
  await wait(200);
  expect((await run(capture())).screen.errors).toEqual([]);
});

it('stops polling once it is told to stop, or if the glass cannot be read', async () => {
  const stopped = await watched();
  await run(stopped.device.watchTouches(undefined, () => {}));
  const denied = await watched({ touchFault: 'denied' });
  for (const { lines } of [stopped, denied]) lines.length = 0;
  await wait(5000);
  expect([...stopped.lines, ...denied.lines].join()).not.toMatch(/dumpsys|getevent/);
  expect(stopped.glass.readers).toBe(0);
});

it('reads through a PTY over USB, and goes on after a replug', async () => {
  await slowPhone();
  const { commands, android, bus, device } = await run(plugged(SLOW).connected());
  const touch = await watching(commands, android.glass);
  expect(await touch('tap', 200, 468)).toEqual(tapAt(200, 468));
  bus.unplug(device);
  await wait(1000);
  bus.plug(android);
  await wait(4000);
  expect([await touch('tap', 996, 198), android.glass.readers]).toEqual([tapAt(996, 198), 1]);
});

describe('getevent', () => {
  const axes =
    'ABS_MT_POSITION_X : value 0, min 0, max 99\nABS_MT_POSITION_Y : value 0, min 0, max 99';
  const screens = parseTouchscreens(`add device 1: /dev/input/event1\nABS_MT_SLOT\n${axes}`);
  const frame = (...events) =>
    [...events.map((event) => `EV_ABS ABS_MT_${event}`), 'EV_SYN SYN_REPORT 00000000']
      .map((line) => `[ 1.0] ${line}\n`)
      .join('');
  const land = ['TRACKING_ID 00000001', 'POSITION_X 00000032', 'POSITION_Y 00000019'];
  const lift = 'TRACKING_ID ffffffff';

  it('gives no place for a pinch, and one for the next tap', () => {
    const pinch = frame(...land) + frame('SLOT 00000001', ...land);
    const lifted = frame(lift) + frame('SLOT 00000000', lift);
    const read = new StrokeReader(screens).push(pinch + lifted + frame(...land) + frame(lift));
    expect(read.map((event) => event.points ?? event)).toEqual(['down', [], 'down', [[0.5, 0.25]]]);
  });

  it.each([
    ['a touchpad', `ABS_MT_SLOT\n${axes}\nINPUT_PROP_POINTER`],
    ['a screen without slots', axes],
  ])('leaves out %s', (_, block) => {
    expect(parseTouchscreens(`add device 1: /dev/input/event1\n${block}`)).toEqual([]);
  });
});
