// Put in front of the built device worker, this replaces its `navigator.usb` with a bus of
// simulated phones. What a browser and a phone would remember is kept in a database of its own.
import { openDB } from 'idb';
import { paintScreen } from '../../src/adb/simulator/paint';
import { SimulatedBus, simulatedPhone } from '../../src/adb/simulator/usb';
import { recorder } from './recorder';

const db = openDB('stand-in', 1, { upgrade: (db) => db.createObjectStore('state') });
const bus = new SimulatedBus();
const commands = [];
const running = new Set();
let granted = false;
let tappedAt;
let treeGate;
let phones = [];

async function remember() {
  const state = phones.map(({ android, device }) => ({ ...android.settings, plugged: !!device }));
  await (await db).put('state', { granted, phones: state }, 'state');
}

function add({ plugged = true, ...settings }) {
  const android = simulatedPhone(paintScreen, settings);
  const run = android.run.bind(android);
  const tap = android.desktop.tap.bind(android.desktop);
  android.desktop.tap = (...touch) => {
    tappedAt = performance.timeOrigin + performance.now();
    tap(...touch);
  };
  android.record = recorder(android.settings);
  android.run = async function* (line, ended) {
    const job = { line };
    commands.push(line);
    running.add(job);
    if (line.includes('uiautomator dump')) await treeGate?.promise;
    yield* run(line, ended);
    running.delete(job);
  };
  phones.push({ android, device: plugged ? bus.plug(android) : undefined });
}

const ready = (async () => {
  const state = await (await db).get('state', 'state');
  granted = state?.granted ?? false;
  phones = [];
  for (const settings of state?.phones ?? [{ serial: 'STANDIN1' }]) add(settings);
})();

bus.getDevices = async () => (await ready, granted ? bus.devices : []);
Object.defineProperty(navigator, 'usb', { value: bus });

const actions = {
  grant() {
    granted = true;
    return phones.find(({ device }) => device)?.android.settings.serial;
  },
  add,
  set: (settings) => void Object.assign(phones[0].android.settings, settings),
  allow: () => phones[0].device.daemon.allowKey(),
  unplug() {
    bus.unplug(phones[0].device);
    phones[0].device = undefined;
  },
  plug() {
    phones[0].device = bus.plug(phones[0].android);
  },
  tap: ([x, y]) => phones[0].android.desktop.tap(x, y),
  /** Stops the app, as an install does, and forgets what was tapped. */
  install(build) {
    const { desktop } = phones[0].android;
    desktop.installBuild(build);
    desktop.hits.length = 0;
  },
  /** No tree is read until `releaseTrees`. */
  holdTrees: () => void (treeGate = Promise.withResolvers()),
  releaseTrees: () => treeGate.resolve(),
  tappedAt: () => tappedAt,
  hits: () => phones[0].android.desktop.hits,
  claimed: () => phones.map(({ device }) => device?.adbInterface.claimed ?? false),
  commands: () => commands,
  running: () => [...running].map(({ line }) => line),
  typed: () => phones[0].android.typed,
  bridged: () => phones[0].android.bridged,
};

/** For a test that gives the phone a command of its own. */
globalThis.standInPhone = () => phones[0].android;

globalThis.standIn = async (action, argument) => {
  await ready;
  const result = actions[action](argument);
  await remember();
  return result;
};
