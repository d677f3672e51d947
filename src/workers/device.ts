import { expose } from 'comlink';
import { captureScreen } from '../adb/capture';
import { readInstallTime, readProcess } from '../adb/commands/app-process';
import type { Gesture } from '../adb/commands/input';
import { launchApp, listApps } from '../adb/commands/launcher';
import { DisconnectedError } from '../adb/errors';
import { collectEvidence } from '../adb/evidence';
import { generateAdbKey } from '../adb/key';
import type { Settings } from '../adb/simulator/settings';
import { UsbLink } from '../adb/usb-link';
import { isLostTransfer } from '../adb/usb-transport';
import type { Link } from '../core/connection/status';
import type { Collection, CollectionOrder } from '../core/evidence/collection';
import type { AppStatus } from '../core/schema/request';
import type { Screen } from '../core/schema/screen';
import { screenFingerprint } from '../core/screen/fingerprint';
import { readDumpFile } from '../core/screen/opened-files';
import { ensureSetting, readSetting, writeSetting } from '../storage/settings';
import { frameOf, framesDiffer, readPicture, type Frame } from './pictures';
import { runPreview, type PreviewUpdate } from './preview';

export type { Frame, Gesture };

export type DeviceUpdate = { link: Link } | PreviewUpdate;
export type CaptureUpdate =
  { frame: Frame } | { pictureFailed: string } | { part: Partial<Screen> };

let send: (update: DeviceUpdate) => void = () => {};
let opened: Promise<unknown> | undefined;
let usb: UsbLink | undefined;
let demo: UsbLink | undefined;
let demoSettings: Settings | undefined;
let preview: AbortController | undefined;

function active(): UsbLink {
  const link = demo ?? usb;
  if (!link) throw new DisconnectedError();
  return link;
}

function loadKey(): Promise<Uint8Array> {
  return ensureSetting('adbKey', generateAdbKey);
}

async function openUsb(): Promise<UsbLink | undefined> {
  if (!navigator.usb) return undefined;
  let lastSerial = await readSetting('lastSerial');
  return new UsbLink(navigator.usb, {
    loadKey,
    lastSerial,
    onChange(link) {
      if (!demo) send({ link });
      const serial = link.devices.find((device) => device.selected)?.serial;
      if (serial && serial !== lastSerial) void writeSetting('lastSerial', (lastSerial = serial));
    },
  });
}

async function leaveDemo(): Promise<void> {
  const leaving = demo;
  demo = undefined;
  await leaving?.release();
}

const api = {
  start(listener: (update: DeviceUpdate) => void): void {
    send = listener;
    opened = openUsb().then((link) => (usb = link));
  },

  /** @param serial the phone that was just picked in the browser's chooser */
  async connect(serial?: string): Promise<void> {
    await opened;
    await leaveDemo();
    await usb?.resume(serial);
  },

  choose: (index: number): Promise<void> => active().choose(index),

  async startDemo(): Promise<void> {
    const [{ demoPhone }] = await Promise.all([import('../adb/simulator/demo'), opened]);
    await leaveDemo();
    const simulated = demoPhone();
    demoSettings = simulated.settings;
    const link: UsbLink = new UsbLink(simulated.usb, {
      loadKey,
      onChange(state) {
        // Nobody has to answer the demo phone's prompt.
        const phase = state.phase === 'authorizing' ? 'connecting' : state.phase;
        if (demo === link) send({ link: { ...state, phase, simulated: true } });
      },
    });
    demo = link;
    await usb?.release();
    await link.resume();
  },

  installDemoBuild(build: Settings['build']): void {
    if (demoSettings) demoSettings.build = build;
  },

  async release(): Promise<void> {
    await (demo ? leaveDemo() : usb?.release());
  },

  poll: (): Promise<void> => active().poll(),

  setPreview(running: boolean): void {
    preview?.abort();
    preview = new AbortController();
    const link = demo ?? usb;
    if (running && link) runPreview(link, (update) => send(update), preview.signal);
  },

  perform: (gesture: Gesture, pictureWidth: number): Promise<void> =>
    active().phone.perform(gesture, pictureWidth),
  listApps: (): Promise<string[]> => listApps(active().phone.shell),
  launch: (packageName: string): Promise<void> => launchApp(active().phone.shell, packageName),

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
    const [{ apk, pid }, state] = await Promise.all([
      readProcess(phone.shell, packageName),
      phone.state(),
    ]);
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
      part: readDumpFile(dump.name, new Uint8Array(await dump.arrayBuffer()), frame),
    };
  },
};

export type DeviceWorker = typeof api;

addEventListener('unhandledrejection', (event) => {
  if (isLostTransfer(event.reason)) event.preventDefault();
});

expose(api);
