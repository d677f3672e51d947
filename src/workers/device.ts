import { listApps } from '../adb/commands/launcher';
import { generateAdbKey } from '../adb/key';
import { PhoneLink } from '../adb/link';
import { displayCommands, type ChangeStore } from '../adb/port/display-commands';
import { phoneCommands } from '../adb/port/phone-commands';
import { findRelay } from '../adb/relay/find';
import type { Settings } from '../adb/simulator/settings';
import { isLostTransfer, usbRoute } from '../adb/usb';
import { Preview } from '../adb/video/preview';
import { VideoCanvas } from '../adb/video/video-canvas';
import type { ShownProbe } from '../core/connection/phone-report';
import type { PhoneChanges } from '../core/connection/changed-phones';
import type { PreviewUpdate } from '../core/connection/preview';
import type { Link } from '../core/connection/status';
import type { Size } from '../core/screen/geometry';
import { VIDEO_TOLERANCE } from '../core/screen/pixels';
import { framesDiffer, readPicture } from '../pictures/frames';
import { greyOf } from '../pictures/grey';
import { ensureSetting, readSetting, writeSetting, writeSettingDurably } from '../storage/settings';
import type { Device } from '../workflows/page/ports';
import { exposeToPage } from './expose';

export type DeviceUpdate = { link: Link } | { changes: PhoneChanges } | PreviewUpdate;

/** adb looks for new phones once a second. One that it finds stays free for other tools. */
const ADB_HEAD_START_MS = 2500;

let page: { base: string; send(update: DeviceUpdate): unknown };
/** The page's receipt for the latest state of the link. */
let delivered: unknown;
let demoSettings: Settings | undefined;
/** The demo phone's old values last as long as that phone does. */
let demoChanges: ChangeStore | undefined;
let simulated = false;
let preview: AbortController | undefined;
const canvas = new VideoCanvas();

const loadKey = (): Promise<Uint8Array> => ensureSetting('adbKey', generateAdbKey);
const link = new PhoneLink({
  onChange(state) {
    delivered = page.send({ link: state });
    simulated = state.simulated ?? false;
    followLink(state.phase === 'connected');
  },
  lastSerial: {
    read: () => readSetting('lastSerial'),
    write: (serial) => writeSetting('lastSerial', serial),
  },
  findRelay: (onState) => findRelay(page.base, onState),
  // fixthis-web serves plain http, and a static host https.
  awaitsRelay: location.protocol === 'http:',
});

const storedChanges: ChangeStore = {
  read: () => readSetting('changedPhones'),
  write: (phones) => writeSettingDurably('changedPhones', phones),
};
const { followLink, leavePhone, ...display } = displayCommands(
  () => link.phone,
  () => (simulated && demoChanges) || storedChanges,
  (changes) => page.send({ changes }),
);

/** Updates and replies travel on separate channels, so a reply waits for the update before it. */
async function reported(change: Promise<void>): Promise<void> {
  await change;
  await delivered;
}

const commands: Device = {
  ...phoneCommands(() => link.phone),
  ...display,
  async openCapture(picture, dump) {
    const frame = await readPicture(picture);
    const { readDumpFile } = await import('../core/screen/opened-files');
    return { frame, part: dump ? await readDumpFile(dump, frame) : {} };
  },
  framesDiffer,
  async videoGrey(size) {
    const { frame } = canvas;
    return frame && greyOf(frame, { width: frame.displayWidth, height: frame.displayHeight }, size);
  },
  async differsFromVideo(frame) {
    const blob = await canvas.snapshot();
    return blob !== undefined && framesDiffer(frame, { ...frame, blob }, VIDEO_TOLERANCE);
  },
};

const api = {
  ...commands,

  /** @param base where the page is served */
  start(send: (update: DeviceUpdate) => unknown, base: string): void {
    page = { base, send };
    const headStart = (): number => (link.relay === 'on' ? ADB_HEAD_START_MS : 0);
    if (navigator.usb) link.add(usbRoute(navigator.usb, loadKey, headStart));
  },
  async connect(serial?: string): Promise<void> {
    if (serial !== undefined) await leavePhone();
    await reported(link.connect(serial));
  },
  reconnect: () => reported(link.reconnect()),
  release: () => reported(leavePhone().then(() => link.release())),
  choose: (index: number) => leavePhone().then(() => link.choose(index)),
  chooserClosed: () => link.chooserClosed(),
  poll: () => link.poll(),

  async startDemo(build: Settings['build']): Promise<void> {
    const { usb, settings, changes } = (await import('../adb/simulator/demo')).demoPhone();
    await leavePhone();
    demoChanges = changes;
    settings.build = build;
    demoSettings = settings;
    await reported(link.startDemo(usbRoute(usb, loadKey)));
  },
  installDemoBuild(build: Settings['build']): void {
    if (demoSettings) demoSettings.build = build;
  },

  setPreview(running: boolean): void {
    preview?.abort();
    preview = new AbortController();
    if (running) new Preview(link, canvas, page.send, preview.signal).start();
  },
  attachCanvas: (offscreen: OffscreenCanvas) => canvas.attach(offscreen),
  /** @param size in the pixels of the computer's screen */
  resizeCanvas: (size: Size) => canvas.resize(size),

  async checkPhone(serial: string, onResult: (result: ShownProbe, count: number) => boolean) {
    const { checkPhone } = await import('../adb/check/check-phone');
    await checkPhone(link.phone.shell, serial, onResult);
  },

  listApps: () => listApps(link.phone.shell),
  /** The source index that an app's sidekick carries, if it does. */
  sourceIndex(packageName: string, knownStamp?: string) {
    const { phone } = link;
    return phone.sidekicks.sourceIndex(
      { packageName, userId: phone.userOf(packageName) },
      knownStamp,
    );
  },
};

export type DeviceWorker = typeof api;

addEventListener('unhandledrejection', (event) => {
  if (isLostTransfer(event.reason)) event.preventDefault();
});

exposeToPage(api);
