/** How a simulated phone behaves. Any field can be changed while it runs. */
export interface Settings {
  serial: string;
  sdk: number;
  pictureMs: number;
  treeMs: number;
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
}

export function defaultSettings(): Settings {
  return {
    serial: 'SIMULATED',
    sdk: 35,
    pictureMs: 0,
    treeMs: 0,
    asksForKey: false,
    trustedKeys: [],
    locked: false,
    keyboard: false,
    secure: false,
    folded: false,
  };
}
