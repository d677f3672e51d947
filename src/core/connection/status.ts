import type { ConnectionStatus, DeviceSummary } from '../schema/connection';
import { UNKNOWN_PACKAGE } from '../schema/session';

export type LinkPhase =
  | 'insecure'
  | 'no-webusb'
  | 'idle'
  | 'cancelled'
  | 'choose'
  | 'connecting'
  | 'authorizing'
  | 'busy'
  | 'denied'
  | 'silent'
  | 'failed'
  | 'too-old'
  | 'unplugged'
  | 'released'
  | 'connected';

/** The relay lists phones, or finds no adb server, or has itself stopped. */
export type RelayState = 'on' | 'no-adb' | 'gone';

/** How the page stands with a phone. */
export interface Link {
  phase: LinkPhase;
  devices: DeviceSummary[];
  simulated?: boolean;
  locked?: boolean;
  frontPackage?: string;
  /** The app in front has the sidekick, and it answers. */
  sidekick?: boolean;
  /** The phone is reached through adb, so other tools can use it meanwhile. */
  relayed?: boolean;
  /** Absent unless the page is served with `--adb`. */
  relay?: RelayState;
  rawError?: string;
}

type Card = Pick<ConnectionStatus, 'state' | 'headline' | 'message' | 'primaryAction'>;

const CARDS: Record<LinkPhase | 'locked', Card> = {
  insecure: {
    state: 'WELCOME',
    headline: 'USB needs a secure address',
    message:
      'Browsers allow USB only over https or on localhost. Open this page at such an address.',
  },
  'no-webusb': {
    state: 'WELCOME',
    headline: 'This browser cannot use USB',
    message: 'Open this page in Chrome, Edge or another Chromium browser to connect a phone.',
  },
  idle: {
    state: 'WELCOME',
    headline: 'Connect an Android phone',
    message:
      'Plug it in with USB debugging on. Nothing is installed, and nothing leaves this computer.',
    primaryAction: 'START',
  },
  cancelled: {
    state: 'WELCOME',
    headline: 'No phone was chosen',
    message: 'Choose your phone in the list that the browser shows.',
    primaryAction: 'START',
  },
  choose: {
    state: 'CHOOSE_DEVICE',
    headline: 'Several phones are connected',
    message: 'Choose the one to review.',
    primaryAction: 'CHOOSE_DEVICE',
  },
  connecting: { state: 'STARTING', headline: 'Connecting', message: 'This takes a moment.' },
  authorizing: {
    state: 'CHECK_PHONE',
    headline: 'Look at your phone',
    message:
      'It asks “Allow USB debugging?”. Tick “Always allow from this computer” and tap Allow. If it shows nothing, unlock it and try again.',
    primaryAction: 'TRY_AGAIN',
  },
  busy: {
    state: 'CHECK_PHONE',
    headline: 'adb or another program holds the phone',
    message:
      'USB has one owner at a time. Quit Android Studio, run “adb kill-server”, and close other tabs that use the phone.',
    primaryAction: 'TRY_AGAIN',
  },
  denied: {
    state: 'CHECK_PHONE',
    headline: 'This computer denies access to the phone',
    message:
      'On Windows, quit Android Studio and adb, and install the WinUSB driver (Google USB Driver). On Linux, add a udev rule, and for snap Chromium run “snap connect chromium:raw-usb”. Then plug it in again.',
    primaryAction: 'TRY_AGAIN',
  },
  silent: {
    state: 'CHECK_PHONE',
    headline: 'The phone does not answer',
    message: 'Unplug it, unlock it and plug it in again.',
    primaryAction: 'TRY_AGAIN',
  },
  failed: {
    state: 'RECONNECT',
    headline: 'The connection broke',
    message: 'Your work is kept. If reconnecting fails, unplug the phone and plug it in again.',
    primaryAction: 'RECONNECT',
  },
  'too-old': {
    state: 'UNSUPPORTED_BUILD',
    headline: 'This phone’s Android is too old',
    message:
      'It needs Android 8 or later. Connect another phone, or open a screenshot from this one.',
    primaryAction: 'START',
  },
  unplugged: {
    state: 'RECONNECT',
    headline: 'The phone was unplugged',
    message: 'Your work is kept. Plug it in again and it reconnects by itself.',
    primaryAction: 'RECONNECT',
  },
  released: {
    state: 'RECONNECT',
    headline: 'The phone is released',
    message: 'adb and Android Studio can use it now.',
    primaryAction: 'RECONNECT',
  },
  locked: {
    state: 'CHECK_PHONE',
    headline: 'The phone is locked',
    message: 'Wake and unlock it. The review goes on by itself.',
    primaryAction: 'TRY_AGAIN',
  },
  connected: {
    state: 'READY',
    headline: 'Ready',
    message: 'Go to the screen that you want changed, then freeze it.',
    primaryAction: 'CAPTURE',
  },
};

/** What differs for a phone that is reached through adb. */
const RELAYED_CARDS: Partial<Record<LinkPhase, Partial<Card>>> = {
  silent: {
    message:
      'adb lists it, but gets no answer. Let an emulator finish starting; for a phone, run “adb reconnect” or plug it in again.',
  },
  unplugged: {
    headline: 'adb lost the phone',
    message: 'Your work is kept. It reconnects by itself when adb has it again.',
  },
  released: { message: 'This page has stopped using it.' },
};

/** What differs for USB while the relay is on. */
const BESIDE_RELAY_CARDS: Partial<Record<LinkPhase, Partial<Card>>> = {
  'no-webusb': {
    headline: 'Start an emulator, or plug in a phone',
    message: 'This browser cannot use USB, so it shows the phones that adb has.',
  },
  busy: {
    message:
      'It is not the adb server that this page relays to. Close other tabs that use the phone, and stop any adb on another port.',
  },
};

function cardOf(link: Link, packageName: string): Card {
  const { phase, relayed, relay } = link;
  if (phase !== 'connected') {
    const variant = relayed ? RELAYED_CARDS[phase] : relay === 'on' && BESIDE_RELAY_CARDS[phase];
    return { ...CARDS[phase], ...variant };
  }
  if (link.locked) return CARDS.locked;
  const { frontPackage = packageName } = link;
  if (packageName === UNKNOWN_PACKAGE || frontPackage === packageName) return CARDS.connected;
  return {
    state: 'OPEN_APP',
    headline: 'Another app is in front',
    message: `This session is about ${packageName}, and the phone shows ${frontPackage}.`,
    primaryAction: 'OPEN_APP',
  };
}

/** @param packageName the app under review */
export function connectionStatus(link: Link, packageName = UNKNOWN_PACKAGE): ConnectionStatus {
  const connected = link.phase === 'connected';
  const selectedDevice = link.devices.find((device) => device.selected);
  return {
    ...cardOf(link, packageName),
    selectedDevice,
    devices: link.devices,
    packageName,
    canCapture: connected && !link.locked,
    canNavigate: connected,
    canUseCachedWork: true,
    details: { deviceState: selectedDevice?.state, rawError: link.rawError },
  };
}
