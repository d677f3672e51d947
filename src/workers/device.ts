import { captureScreen } from '../adb/capture';
import { readInstallTime, readProcess } from '../adb/commands/app-process';
import type { Gesture, Key } from '../adb/commands/input';
import { launchApp, listApps } from '../adb/commands/launcher';
import { pause } from '../adb/deadline';
import { DisconnectedError } from '../adb/errors';
import { collectEvidence } from '../adb/evidence';
import { generateAdbKey } from '../adb/key';
import { PhoneLink } from '../adb/link';
import type { AppSourceIndex } from '../adb/sidekick/sidekicks';
import type { Settings } from '../adb/simulator/settings';
import { isLostTransfer, usbRoute } from '../adb/usb';
import type { Link, RelayState } from '../core/connection/status';
import type { Collection, CollectionOrder } from '../core/evidence/collection';
import type { AppStatus } from '../core/schema/request';
import type { Screen } from '../core/schema/screen';
import { screenFingerprint } from '../core/screen/fingerprint';
import type { Size } from '../core/screen/geometry';
import { readDumpFile } from '../core/screen/opened-files';
import { VIDEO_TOLERANCE } from '../core/screen/pixels';
import { ensureSetting, readSetting, writeSetting } from '../storage/settings';
import { exposeToPage } from './expose';
import { frameOf, framesDiffer, readPicture, type Frame } from './pictures';
import { Preview, type PreviewState, type PreviewUpdate } from './preview';
import { locateRelay } from './relay';
import { VideoCanvas } from './video-canvas';

export type { Frame, Gesture, Key, PreviewState };

export type DeviceUpdate = { link: Link } | PreviewUpdate;
export type CaptureUpdate =
  { frame: Frame } | { pictureFailed: string } | { part: Partial<Screen> };

/** adb looks for new phones once a second. One that it finds stays free for other tools. */
const ADB_HEAD_START_MS = 2500;
const RELAY_POLL_MS = 1500;

let send: (update: DeviceUpdate) => void = () => {};
let base = '';
let opened: Promise<unknown> | undefined;
let real: PhoneLink | undefined;
let realState: Link = { phase: 'idle', devices: [] };
let relay: RelayState | undefined;
let relayStarted: Promise<void> | undefined;
let awaitingRelay: Promise<void> | undefined;
let demo: PhoneLink | undefined;
let demoSettings: Settings | undefined;
let preview: AbortController | undefined;
const canvas = new VideoCanvas();

function active(): PhoneLink {
  const link = demo ?? real;
  if (!link) throw new DisconnectedError();
  return link;
}

function loadKey(): Promise<Uint8Array> {
  return ensureSetting('adbKey', generateAdbKey);
}

function sendRealState(): void {
  if (!demo) send({ link: { ...realState, relay } });
}

async function openLink(): Promise<PhoneLink> {
  let lastSerial = await readSetting('lastSerial');
  const link = new PhoneLink({
    lastSerial,
    onChange(state) {
      realState = state;
      sendRealState();
      if (state.phase === 'busy')
        awaitingRelay ??= awaitRelay(link).finally(() => (awaitingRelay = undefined));
      const serial = state.devices.find((device) => device.selected)?.serial;
      if (serial && serial !== lastSerial) void writeSetting('lastSerial', (lastSerial = serial));
    },
  });
  const headStart = (): number => (relay === 'on' ? ADB_HEAD_START_MS : 0);
  return navigator.usb ? link.add(usbRoute(navigator.usb, loadKey, headStart)) : link;
}

async function startRelay(link: PhoneLink): Promise<void> {
  const { RelayRoute } = await import('../adb/relay/route');
  const route = new RelayRoute({
    locate: () => locateRelay(base),
    onState(state) {
      if (state === relay) return;
      relay = state;
      sendRealState();
    },
  });
  await route.start();
  link.add(route);
}

/** Asked at every connect, because the server may have been restarted with `--adb`. */
async function findRelay(link: PhoneLink): Promise<void> {
  if (relayStarted || (await locateRelay(base))) await (relayStarted ??= startRelay(link));
}

/** The card for a held phone tells the reviewer to restart the server with `--adb`. */
async function awaitRelay(link: PhoneLink): Promise<void> {
  const waits = (): boolean => realState.phase === 'busy' && !demo;
  // fixthis-web serves plain http, and a static host https.
  while (base.startsWith('http:') && waits() && !relayStarted) {
    await pause(RELAY_POLL_MS);
    await findRelay(link);
    if (relayStarted && waits()) await link.resume();
  }
}

async function leaveDemo(): Promise<void> {
  const leaving = demo;
  demo = undefined;
  await leaving?.release();
}

const api = {
  /** @param pageBase where the app is served */
  start(listener: (update: DeviceUpdate) => void, pageBase: string): void {
    [send, base] = [listener, pageBase];
    opened = openLink().then((link) => (real = link));
  },

  /** @param serial the phone that was just picked in the browser's chooser */
  async connect(serial?: string): Promise<void> {
    await opened;
    await leaveDemo();
    if (real) await findRelay(real);
    // The demo may have been started meanwhile.
    if (!demo) await real?.resume(serial);
  },

  choose: (index: number): Promise<void> => active().choose(index),

  async startDemo(): Promise<void> {
    const [{ demoPhone }] = await Promise.all([import('../adb/simulator/demo'), opened]);
    await leaveDemo();
    const simulated = demoPhone();
    demoSettings = simulated.settings;
    const link: PhoneLink = new PhoneLink({
      onChange(state) {
        // Nobody has to answer the demo phone's prompt.
        const phase = state.phase === 'authorizing' ? 'connecting' : state.phase;
        if (demo === link) send({ link: { ...state, phase, simulated: true } });
      },
    }).add(usbRoute(simulated.usb, loadKey));
    demo = link;
    await real?.release();
    await link.resume();
  },

  installDemoBuild(build: Settings['build']): void {
    if (demoSettings) demoSettings.build = build;
  },

  async release(): Promise<void> {
    if (!demo) return real?.release();
    await leaveDemo();
    realState = { ...realState, phase: 'idle', relayed: undefined };
    sendRealState();
  },

  poll: (): Promise<void> => active().poll(),

  setPreview(running: boolean): void {
    preview?.abort();
    preview = new AbortController();
    const link = demo ?? real;
    if (running && link)
      new Preview(link, canvas, (update) => send(update), preview.signal).start();
  },

  attachCanvas: (offscreen: OffscreenCanvas): void => canvas.attach(offscreen),
  /** @param size in the screen's own pixels */
  resizeCanvas: (size: Size): void => canvas.resize(size),

  /** Whether a picture shows another screen than the video's last frame. */
  async differsFromVideo(frame: Frame): Promise<boolean> {
    const blob = await canvas.snapshot();
    return blob !== undefined && framesDiffer(frame, { ...frame, blob }, VIDEO_TOLERANCE);
  },

  perform: (gesture: Gesture, pictureWidth: number): Promise<void> =>
    active().phone.perform(gesture, pictureWidth),
  listApps: (): Promise<string[]> => listApps(active().phone.shell),

  launch(packageName: string): Promise<void> {
    const { phone } = active();
    return launchApp(phone.shell, packageName, phone.userOf(packageName));
  },

  /** The source index that an app's sidekick carries, if it does. */
  sourceIndex(packageName: string, knownStamp?: string): Promise<AppSourceIndex | undefined> {
    const { phone } = active();
    return phone.sidekicks.sourceIndex(
      { packageName, userId: phone.userOf(packageName) },
      knownStamp,
    );
  },

  /** A screen that timed out while the reviewer wrote has not changed, so a locked phone has none. */
  async fingerprint(): Promise<string | undefined> {
    const { locked, facts } = await active().phone.state();
    return locked ? undefined : screenFingerprint(facts);
  },

  /** Resolves, once the page has every part, to a picture of the screen that the tree describes. */
  async capture(listener: (update: CaptureUpdate) => unknown): Promise<Frame | undefined> {
    const deliveries: unknown[] = [];
    const check = await captureScreen(active().phone, {
      picture: (picture) => deliveries.push(listener({ frame: frameOf(picture) })),
      pictureFailed: (pictureFailed) => deliveries.push(listener({ pictureFailed })),
      part: (part) => deliveries.push(listener({ part })),
    });
    await Promise.all(deliveries);
    return check && frameOf(check);
  },

  collect: (order: CollectionOrder): Promise<Collection> => collectEvidence(active().phone, order),

  async appStatus(packageName: string): Promise<AppStatus> {
    const { phone } = active();
    const state = await phone.state();
    const { apk, pid } = await readProcess(phone.shell, packageName, phone.userOf(packageName));
    return {
      installed: apk !== undefined,
      running: pid !== undefined,
      inFront: state.packageName === packageName,
      locked: state.locked,
      installedAtEpochMillis: apk ? await readInstallTime(phone.shell, apk) : undefined,
    };
  },

  framesDiffer,

  async openCapture(picture: File, dump?: File): Promise<{ frame: Frame; part: Partial<Screen> }> {
    const frame = await readPicture(picture);
    if (!dump) return { frame, part: {} };
    return {
      frame,
      part: await readDumpFile(dump, frame),
    };
  },
};

export type DeviceWorker = typeof api;

addEventListener('unhandledrejection', (event) => {
  if (isLostTransfer(event.reason)) event.preventDefault();
});

exposeToPage(api);
