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
  /** A closed foldable: its first display is off. */
  folded: boolean;
  usbFault?: 'busy' | 'denied' | 'silent';
  screencapFault?: 'fails' | 'hangs';
  treeFault?: 'never-idle' | 'null-root' | 'null-root-once' | 'killed';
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
    folded: false,
  };
}
