import type { Remote } from 'comlink';
import type { PhoneChanges } from '../../core/connection/changed-phones';
import type { PreviewState } from '../../core/connection/preview';
import { connectionStatus, type Link } from '../../core/connection/status';
import type { Frame } from '../../core/picture/frame';
import { mixesDemo } from '../../core/session/demo';
import type { DeviceUpdate, DeviceWorker } from '../../workers/device';
import { demoMemory } from '../browser/demo-memory';
import type { Sessions } from './sessions.svelte';

const ADB_INTERFACE: USBDeviceFilter = { classCode: 0xff, subclassCode: 0x42, protocolCode: 1 };

/** Only the page can show the browser's chooser, so only it knows whether there is one. */
function withBrowserSupport(link: Link): Link {
  if (link.phase !== 'idle') return link;
  return { ...link, phase: !isSecureContext ? 'insecure' : navigator.usb ? 'idle' : 'no-webusb' };
}

function rememberedBuild(): 1 | 2 {
  return demoMemory.read('build') === '2' ? 2 : 1;
}

/** What the device worker last reported. The connection's state changes there, never here. */
export class Phone {
  #reported = $state.raw<Link>({ phase: 'idle', devices: [] });
  readonly link = $derived(withBrowserSupport(this.#reported));
  readonly connected = $derived(this.link.phase === 'connected');
  readonly simulated = $derived(this.link.simulated ?? false);
  /** The page has just opened, and looks for the phone that it last had. */
  starting = $state(true);
  lent = $state(false);
  demoBuild = $state<1 | 2>(rememberedBuild());
  changes = $state.raw<PhoneChanges>({ switched: {}, elsewhere: false });

  /** The latest screenshot. While video plays, it is an old one. */
  frame = $state.raw<Frame>();
  preview = $state.raw<PreviewState>({});
  previewProblem = $state<string>();
  readonly video = $derived(this.preview.video);
  /** Of the picture on show, whose pixels gestures are in. */
  readonly size = $derived(this.video ?? this.frame);

  /** Unset until a session starts, or if the session on show is not for this kind of phone. */
  readonly appUnderReview = $derived.by(() => {
    const session = this.needs.sessions.current;
    const fits = session && session.status !== 'closed' && !mixesDemo(session, this.link);
    return fits ? session.packageName : undefined;
  });
  readonly status = $derived(connectionStatus(this.link, this.appUnderReview));
  readonly serial = $derived(this.connected ? this.status.selectedDevice?.serial : undefined);

  demoStarted?: Promise<void>;
  #previewing = false;

  constructor(private readonly needs: { device: Remote<DeviceWorker>; sessions: Sessions }) {}

  async start(): Promise<void> {
    const { device } = this.needs;
    void device.start((update) => this.#receive(update), document.baseURI);
    demoMemory.publish();
    await (demoMemory.read('running') ? this.#startDemo() : device.connect());
    this.starting = false;
  }

  /** Only a page may show the browser's chooser. The worker then opens what it granted. */
  async request(): Promise<void> {
    try {
      const { serialNumber } = await navigator.usb.requestDevice({ filters: [ADB_INTERFACE] });
      demoMemory.write('running', null);
      await this.needs.device.connect(serialNumber ?? undefined);
    } catch (error) {
      if (!(error instanceof DOMException && error.name === 'NotFoundError')) throw error;
      await this.needs.device.chooserClosed();
    }
  }

  /** The browser forgets a phone without a serial number when it is unplugged, so ask again. */
  async reconnect(): Promise<void> {
    if (this.connected) await this.needs.device.poll();
    else if (this.link.devices.length > 0 || this.link.relayed) await this.needs.device.connect();
    else await this.request();
  }

  async tryDemo(): Promise<void> {
    demoMemory.write('running', 'on');
    await this.#startDemo();
  }

  /** Before `start`, in a tab that takes the place of another. */
  takeOverDemo(): void {
    demoMemory.takeOver();
    this.demoBuild = rememberedBuild();
  }

  #startDemo(): Promise<void> {
    const started = this.needs.device.startDemo(this.demoBuild);
    this.demoStarted = started.catch(() => {});
    return started;
  }

  async installDemoBuild(build: 1 | 2): Promise<void> {
    await this.needs.device.installDemoBuild(build);
    this.demoBuild = build;
    demoMemory.write('build', String(build));
  }

  async release(): Promise<void> {
    demoMemory.write('running', null);
    await this.needs.device.release();
  }

  /** The phone counts as lent until it is connected again. */
  async lend(): Promise<void> {
    await this.release();
    this.lent = true;
  }

  takeBack(): Promise<void> {
    return this.needs.device.reconnect();
  }

  /** A frame from before a pause is dropped: the phone may show anything by now. */
  setPreview(running: boolean): void {
    this.#previewing = running;
    if (!running) {
      this.frame = this.previewProblem = undefined;
      this.preview = {};
    }
    void this.needs.device.setPreview(running);
  }

  #receive(update: DeviceUpdate): void {
    if ('link' in update) {
      this.#reported = update.link;
      if (this.connected) this.lent = false;
    } else if ('changes' in update) this.changes = update.changes;
    else if (!this.#previewing) return;
    else if ('preview' in update) this.preview = update.preview;
    else {
      this.frame = 'frame' in update ? update.frame : undefined;
      this.previewProblem = 'problem' in update ? update.problem : undefined;
    }
  }
}
