import type { Rect } from '../../core/schema/node';
import type { DisplayFacts } from '../../core/screen/fingerprint';
import type { Size } from '../../core/screen/geometry';
import { splitComponent } from './activity-record';
import { parseActivityState, type ActivityState } from './dumpsys-activity';
import { parseDisplays } from './dumpsys-display';
import { parseInputShown } from './dumpsys-input-method';
import { parseWindowState, type SystemBars } from './dumpsys-window';
import { parseWmDensity, parseWmSize } from './wm';
import { readText, type Shell } from '../transport/shell';

export interface PhoneState {
  facts: DisplayFacts;
  packageName?: string;
  /** The Android user that runs the app in front. */
  userId: number;
  focusId?: string;
  focusTitle?: string;
  /** In quarter turns. */
  rotation?: number;
  bars?: SystemBars;
  locked: boolean;
  resized: boolean;
  /** Where the keyboard is, if it is up and Android says. */
  keyboardFrame?: Rect;
}

function windowModeOf(mode = 'fullscreen'): string {
  if (mode === 'pinned') return 'PIP';
  return mode === 'fullscreen' || mode === 'undefined' ? 'FULLSCREEN' : 'SPLIT_SCREEN';
}

function systemUiKindOf(keyboard: boolean, focus = ''): string | undefined {
  if (keyboard) return 'ime';
  if (/permissioncontroller|packageinstaller\.permission/.test(focus)) return 'permission_dialog';
  return /^(StatusBar|NotificationShade)$/.test(focus) ? 'notification_shade' : undefined;
}

async function readMetrics(shell: Shell): Promise<{ size?: Size; density?: number }> {
  const { size, density } = parseDisplays(await readText(shell, 'dumpsys display'));
  return {
    size: size ?? parseWmSize(await readText(shell, 'wm size')),
    density: density ?? parseWmDensity(await readText(shell, 'wm density')),
  };
}

/**
 * What is in front. From Android 11 one command says it all. Each further one is asked only for
 * what is still missing, which also serves ROMs that print less than their version suggests.
 */
export async function readPhoneState(shell: Shell): Promise<PhoneState> {
  const read = (command: string): Promise<string> => readText(shell, command);
  const display = parseWindowState(await read('dumpsys window displays'));
  const focus = display.focusedApp
    ? display
    : parseWindowState(await read('dumpsys window windows'));
  const activities: ActivityState =
    focus.focusedApp && display.locked !== undefined
      ? {}
      : parseActivityState(await read('dumpsys activity activities'));
  const keyboard = display.imeVisible ?? parseInputShown(await read('dumpsys input_method'));
  const { size, density } = display.size && display.density ? display : await readMetrics(shell);

  const appWindow = focus.currentFocus?.includes('/') ? focus.currentFocus : undefined;
  const record = focus.focusedApp ?? activities.resumed;
  const component = record?.component ?? appWindow;
  const front = component ? splitComponent(component) : undefined;
  const systemUiKind = systemUiKindOf(keyboard, focus.currentFocus);
  // An alarm or a camera shows above the lock screen, and can be reviewed.
  const keyguard = (display.locked ?? activities.locked ?? false) && !appWindow;

  return {
    packageName: front?.packageName,
    userId: record?.userId ?? 0,
    focusId: focus.focusId,
    focusTitle: focus.currentFocus,
    // A phone that does not say is upright, unless it is wider than high.
    rotation:
      display.rotation ?? focus.rotation ?? (size && size.width < size.height ? 0 : undefined),
    bars: display.bars,
    resized: display.resized ?? false,
    keyboardFrame: keyboard ? display.imeFrame : undefined,
    locked: keyguard || display.awake === false,
    facts: {
      activityName: front?.className,
      orientation: size && (size.width > size.height ? 'LANDSCAPE' : 'PORTRAIT'),
      widthPx: size?.width,
      heightPx: size?.height,
      densityDpi: density,
      windowMode: windowModeOf(display.windowingMode ?? activities.windowingMode),
      systemUiVisible: systemUiKind !== undefined,
      systemUiKind,
    },
  };
}
