import { proxy, type Remote } from 'comlink';
import { connectionStatus, type Link } from '../../core/connection/status';
import type { DeviceUpdate, DeviceWorker, Frame, PreviewState } from '../../workers/device';
import { attempt } from '../frame/notices.svelte';
import { connectWorker } from '../frame/worker';
import { sessions } from '../sessions/sessions.svelte';

const ADB_INTERFACE: USBDeviceFilter = { classCode: 0xff, subclassCode: 0x42, protocolCode: 1 };
/** Kept for the tab, so that the demo phone is back after a reload. */
const DEMO_FLAG = 'fixthis-web.demo';

/** Only the page can show the browser's chooser, so only it knows whether there is one. */
function asSeenHere(link: Link): Link {
  if (link.phase !== 'idle') return link;
  return { ...link, phase: !isSecureContext ? 'insecure' : navigator.usb ? 'idle' : 'no-webusb' };
}

/** The page's view of the device worker. */
class Phone {
  link = $state.raw(asSeenHere({ phase: 'idle', devices: [] }));
  /** The latest screenshot. While video plays, it is an old one. */
  frame = $state.raw<Frame>();
  preview = $state.raw<PreviewState>({});
  previewProblem = $state<string>();
  /** Of the picture on show, whose pixels gestures are in. */
  readonly size = $derived(this.preview.video ?? this.frame);
  readonly connected = $derived(this.link.phase === 'connected');
  readonly simulated = $derived(this.link.simulated ?? false);

  /** Unset until a session starts, or if the session on show is not for this kind of phone. */
  readonly appUnderReview = $derived.by(() => {
    const { status, simulated = false, packageName } = sessions.current ?? {};
    return status !== 'closed' && simulated === this.simulated ? packageName : undefined;
  });
  readonly status = $derived(connectionStatus(this.link, this.appUnderReview));

  #worker?: Remote<DeviceWorker>;
  #previewing = false;

  get worker(): Remote<DeviceWorker> {
    return (this.#worker ??= connectWorker(
      new Worker(new URL('../../workers/device.ts', import.meta.url), { type: 'module' }),
    ));
  }

  start(): void {
    void this.worker.start(
      proxy((update) => this.#receive(update)),
      document.baseURI,
    );
    attempt(() => (sessionStorage.getItem(DEMO_FLAG) ? this.tryDemo() : this.worker.connect()));
  }

  /** Only a page may show the browser's chooser. The worker then opens what it granted. */
  async request(): Promise<void> {
    try {
      const device = await navigator.usb.requestDevice({ filters: [ADB_INTERFACE] });
      sessionStorage.removeItem(DEMO_FLAG);
      await this.worker.connect(device.serialNumber ?? undefined);
    } catch (error) {
      if (!(error instanceof DOMException && error.name === 'NotFoundError')) throw error;
      if (!this.connected)
        this.link = { phase: 'cancelled', devices: this.link.devices, relay: this.link.relay };
    }
  }

  /** The browser forgets a phone without a serial number when it is unplugged, so ask again. */
  async reconnect(): Promise<void> {
    if (this.connected) await this.worker.poll();
    else if (this.link.devices.length > 0 || this.link.relayed) await this.worker.connect();
    else await this.request();
  }

  async tryDemo(): Promise<void> {
    sessionStorage.setItem(DEMO_FLAG, 'on');
    await this.worker.startDemo();
  }

  async release(): Promise<void> {
    sessionStorage.removeItem(DEMO_FLAG);
    await this.worker.release();
  }

  /** A frame from before a pause is dropped: the phone may show anything by now. */
  setPreview(running: boolean): void {
    this.#previewing = running;
    if (!running) [this.frame, this.previewProblem, this.preview] = [undefined, undefined, {}];
    void this.worker.setPreview(running);
  }

  #receive(update: DeviceUpdate): void {
    if ('link' in update) this.link = asSeenHere(update.link);
    else if (!this.#previewing) return;
    else if ('preview' in update) this.preview = update.preview;
    else if ('frame' in update) [this.frame, this.previewProblem] = [update.frame, undefined];
    else [this.frame, this.previewProblem] = [undefined, update.problem];
  }
}

export const phone = new Phone();
