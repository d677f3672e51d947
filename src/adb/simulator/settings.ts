/** How a simulated phone behaves. Any field can be changed while it runs. */
export interface Settings {
  serial: string;
  sdk: number;
  pictureMs: number;
  treeMs: number;
  /** How long `dumpsys` takes over an app's memory and frames. */
  evidenceMs: number;
  /** The app in front: 0 once it has crashed. */
  pid: number;
  /** The demo app's build. The second has the changes that a reviewer would ask for. */
  build: 1 | 2;
  /** Further lines of the app's log. */
  log: string[];
  /** Whether a new key raises "Allow USB debugging?" or is accepted at once. */
  asksForKey: boolean;
  trustedKeys: string[];
  locked: boolean;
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
  treeFault?: 'never-idle' | 'null-root' | 'null-root-once' | 'killed';
  /** So many dumps are of the launcher, whatever is in front. */
  strayDumps?: number;
  inputFault?: 'refused';
  logcatFault?: 'no-filters';
}

export function defaultSettings(): Settings {
  return {
    serial: 'SIMULATED',
    sdk: 35,
    pictureMs: 0,
    treeMs: 0,
    evidenceMs: 0,
    pid: 4321,
    build: 1,
    log: [],
    asksForKey: false,
    trustedKeys: [],
    locked: false,
    keyboard: false,
    secure: false,
    foldable: false,
    folded: false,
    landscape: false,
    displayScale: 1,
    split: false,
    dialog: false,
    userId: 0,
  };
}
