import { DENSITY } from './widget';

/** What the simulated Android tells an activity. */
export interface AppConfiguration {
  night: boolean;
  fontScale: number;
  density: number;
  landscape: boolean;
  /** The app's own language, or empty. */
  locale: string;
}

const DEFAULT_CONFIGURATION: AppConfiguration = {
  night: false,
  fontScale: 1,
  density: DENSITY,
  landscape: false,
  locale: '',
};

/** What the phone stores about its display. A key that was never set is absent. */
export interface StoredValues {
  night: string;
  /** The override of `wm density`. */
  density?: number;
  /** The table that `settings` calls system. */
  system: Record<string, string>;
  /** By package. */
  locales: Record<string, string>;
}

/** How a simulated phone behaves. Any field can be changed while it runs. */
export interface Settings {
  serial: string;
  sdk: number;
  pictureMs: number;
  /** How long uiautomator takes to start. */
  treeMs: number;
  /** How long it then needs the screen to be still. */
  idleMs: number;
  /** How long it takes to end, in which the screen can change unseen. */
  treeExitMs: number;
  /** How long any command line takes to start. */
  commandMs: number;
  /** How much longer `input` takes, which starts a Java process. */
  inputMs: number;
  /** From a tap or Back to its effect. */
  reactMs: number;
  /** From a cold launch to the first activity. */
  startMs: number;
  /** How long a splash activity shows after that. */
  splashMs: number;
  /** How long a page that loads shows its spinner. */
  loadMs: number;
  /** How late the keyboard closes. */
  keyboardMs: number;
  /** It falls asleep and locks after so long without input. 0 is "Stay awake". */
  screenTimeoutMs: number;
  /** Every app has LeakCanary's launcher activity, listed before its own. */
  leakCanary: boolean;
  /** It is navigated by gestures, and not by three buttons. */
  gestural: boolean;
  /** How long `dumpsys` takes over an app's memory and frames. */
  evidenceMs: number;
  /** The demo app's: 0 once it has crashed or was stopped. */
  pid: number;
  /** The demo app's build. The second has the changes that a reviewer would ask for. */
  build: 1 | 2;
  /** Further lines of the app's log. */
  log: string[];
  /** Whether a new key raises "Allow USB debugging?" or is accepted at once. */
  asksForKey: boolean;
  trustedKeys: string[];
  locked: boolean;
  /** The display is off. */
  asleep: boolean;
  keyboard: boolean;
  secure: boolean;
  /** It has a second display, which is off while it is open. */
  foldable: boolean;
  /** A closed foldable: its first display is off. */
  folded: boolean;
  /** Turned on its side. The app stays as it is, in a corner. */
  landscape: boolean;
  /** The display's size as a share of the panel's, after `wm size`. */
  displayScale: number;
  stored: StoredValues;
  /** What the app in front runs under. It follows `stored` after `configMs`. */
  configuration: AppConfiguration;
  configMs: number;
  /** An app whose activity is made anew is back on its first page. */
  losesPlace: boolean;
  /** The app keeps its light theme, its text size or portrait. */
  appIgnores: ('dark' | 'text' | 'rotation')[];
  /** The maker does not let the shell write settings. */
  settingsFault?: 'denied';
  /** The app has the lower half of the screen. */
  split: boolean;
  dialog: boolean;
  /** The Android user that has the apps. 10 is a work profile. */
  userId: number;
  /** The app's sidekick. Its token changes with `pid`. */
  sidekick?: {
    protocol?: string;
    /** What the bound socket's name has that the name in the file lacks. */
    suffix?: string;
    sourceIndex?: object;
    fault?: 'dead' | 'hangs' | 'fails' | 'garbage' | 'no-compose';
  };
  usbFault?: 'busy' | 'denied' | 'silent';
  screencapFault?: 'fails' | 'hangs';
  /** A `ticking` screen is idle only for `--compressed`. */
  treeFault?: 'never-idle' | 'ticking' | 'null-root' | 'null-root-once' | 'killed';
  /** So many dumps are of the launcher, whatever is in front. */
  strayDumps?: number;
  inputFault?: 'refused';
  touchFault?: 'denied';
  logcatFault?: 'no-filters';
}

/** A phone as slow and awkward as reports say a real one is. A dump takes 2 s. */
export const SLOW = {
  pictureMs: 500,
  treeMs: 800,
  idleMs: 1000,
  treeExitMs: 160,
  commandMs: 40,
  inputMs: 300,
  reactMs: 150,
  startMs: 1500,
  splashMs: 2500,
  loadMs: 2500,
  keyboardMs: 700,
  configMs: 600,
  screenTimeoutMs: 30_000,
  leakCanary: true,
} satisfies Partial<Settings>;

export function defaultSettings(): Settings {
  return {
    serial: 'SIMULATED',
    sdk: 35,
    pictureMs: 0,
    treeMs: 0,
    idleMs: 0,
    treeExitMs: 0,
    commandMs: 0,
    inputMs: 0,
    reactMs: 0,
    startMs: 0,
    splashMs: 0,
    loadMs: 0,
    keyboardMs: 0,
    screenTimeoutMs: 0,
    leakCanary: false,
    gestural: true,
    evidenceMs: 0,
    pid: 4321,
    build: 1,
    log: [],
    asksForKey: false,
    trustedKeys: [],
    locked: false,
    asleep: false,
    keyboard: false,
    secure: false,
    foldable: false,
    folded: false,
    landscape: false,
    displayScale: 1,
    stored: { night: 'no', system: { accelerometer_rotation: '1' }, locales: {} },
    configuration: DEFAULT_CONFIGURATION,
    configMs: 0,
    losesPlace: false,
    appIgnores: [],
    split: false,
    dialog: false,
    userId: 0,
  };
}
