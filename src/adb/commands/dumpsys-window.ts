import { present } from '../../core/lists';
import type { Rect } from '../../core/schema/node';
import { rect, type Size } from '../../core/screen/geometry';
import { readText, type Shell } from '../transport/shell';
import { flagIn, parseActivityRecord, taskMode, type ActivityRecord } from './activity-record';

/** Where the system takes touches for itself. A hidden bar is absent. */
export interface SystemBars {
  status?: Rect;
  navigation?: Rect;
  /** The width of the strip at each side from which a swipe is Back. */
  backEdge?: number;
}

/** A field is absent when this Android does not print it here. */
export interface WindowState {
  /** The focused window's title: `package/class`, or a bare name such as `NotificationShade`. */
  currentFocus?: string;
  /** A dialog has its activity's title, so only this tells the two apart. */
  focusId?: string;
  focusedApp?: ActivityRecord;
  size?: Size;
  /** Whether `wm size` or a resolution setting has replaced the panel's own size. */
  resized?: boolean;
  density?: number;
  /** In quarter turns. */
  rotation?: number;
  bars?: SystemBars;
  windowingMode?: string;
  imeVisible?: boolean;
  imeFrame?: Rect;
  locked?: boolean;
  awake?: boolean;
}

/** Each display has a section of its own, and the default one may come last. */
function defaultDisplay(text: string): string {
  const sections = text.split(/^(?=[ \t]*Display: mDisplayId=)/m);
  return sections.find((section) => /^[ \t]*Display: mDisplayId=0\b/.test(section)) ?? text;
}

/** The first `[left,top][right,bottom]` that follows `label`. */
function rectAfter(label: string, text: string): Rect | undefined {
  const edges = new RegExp(String.raw`${label}\[(-?\d+),(-?\d+)\]\[(-?\d+),(-?\d+)\]`).exec(text);
  const [left = 0, top = 0, right = 0, bottom = 0] = edges?.slice(1).map(Number) ?? [];
  return edges ? rect(left, top, right, bottom) : undefined;
}

function imeVisibility(text: string): boolean | undefined {
  if (!/InsetsSource .{0,100}type=(ITYPE_|statusBars|ime)/.test(text)) return undefined;
  // A hidden keyboard keeps its frame, and one never shown has no line at all.
  return /InsetsSource .{0,100}type=(ITYPE_IME|ime) .{0,300}\bvisible=true/.test(text);
}

function barsIn(text: string): SystemBars | undefined {
  const source = (types: string): string => `InsetsSource .{0,100}type=(?:${types}) `;
  const shown = (types: string): Rect | undefined =>
    rectAfter(`${source(types)}(?=.{0,300}\\bvisible=true)frame=`, text);
  const statusTypes = 'ITYPE_STATUS_BAR|statusBars';
  if (!new RegExp(source(statusTypes)).test(text)) return undefined;
  const leftEdge = `${source('ITYPE_LEFT_GESTURES|systemGestures')}frame=(?=\\[0,0\\]\\[\\d{1,3},\\d{3})`;
  return {
    status: shown(statusTypes),
    navigation: shown('ITYPE_NAVIGATION_BAR|navigationBars'),
    backEdge: rectAfter(leftEdge, text)?.right,
  };
}

/** Every configuration has an `mRotation` too, but never at the start of a line. */
function rotationIn(text: string): number | undefined {
  const [, turns, degrees] = /^[ \t]*mRotation=(?:([0-3])|ROTATION_(\d+))\b/m.exec(text) ?? [];
  return turns ? Number(turns) : degrees ? Number(degrees) / 90 : undefined;
}

/** Reads `dumpsys window displays`, and `dumpsys window windows`, which has the focus up to Android 9. */
export function parseWindowState(output: string): WindowState {
  const text = defaultDisplay(output);
  const [, focusId, currentFocus] =
    /mCurrentFocus=Window\{(\S{1,40}) u\d+ (.{0,1000}?)(?: EXITING)?\}/.exec(text) ?? [];
  const apps = present([...text.matchAll(/mFocusedApp=.*/g)].map(([l]) => parseActivityRecord(l)));
  // A flip phone's cover screen has a focused app too, but no focused window.
  const focusedPackage = `${currentFocus?.split('/')[0]}/`;
  const focusedApp = apps.find((app) => app.component.startsWith(focusedPackage)) ?? apps[0];
  const size = /\bcur=(\d+)x(\d+)/.exec(text);
  // An override follows the physical values: `init=1440x3040 560dpi base=1080x2400 480dpi cur=`.
  const density = /\b(\d+)dpi (?:(?!dpi)[^\n])*\bcur=/.exec(text) ?? /\b(\d+)dpi\b/.exec(text);
  const [, panel, base] = /\binit=(\d+x\d+) .{0,300}?\bbase=(\d+x\d+)/.exec(text) ?? [];

  return {
    currentFocus,
    focusId,
    focusedApp,
    size: size ? { width: Number(size[1]), height: Number(size[2]) } : undefined,
    resized: panel !== undefined && panel !== base,
    density: density ? Number(density[1]) : undefined,
    rotation: rotationIn(text),
    bars: barsIn(text),
    windowingMode: taskMode(text, focusedApp),
    imeVisible: imeVisibility(text),
    imeFrame: rectAfter('InsetsSource .{0,100}type=(?:ITYPE_IME|ime) frame=', text),
    locked: flagIn(text, 'isKeyguardShowing'),
    awake: flagIn(text, 'mAwake'),
  };
}

export interface ListedWindow {
  id: string;
  title: string;
  /** An activity's own window, and not a dialog, a menu or a bar. */
  main: boolean;
  /** Its place on the display. */
  frame?: Rect;
  /** It forbids screenshots, so it comes out black. */
  secure: boolean;
}

const FLAG_SECURE = 0x2000;

/** Reads `dumpsys window windows`. Flags are words, or hex on Android 8 and on Samsung phones. */
export function parseWindowList(output: string): ListedWindow[] {
  return output
    .split(/^ {2}Window #\d+ /m)
    .slice(1)
    .map((block) => {
      const flags = /\sfl=(.*)/.exec(block)?.[1] ?? '';
      const hex = /^(?:#|0x)?([\da-f]+)\b/.exec(flags)?.[1];
      const [, id = '', title = ''] = /^Window\{(\S+) u\d+ (.*)\}:/.exec(block) ?? [];
      return {
        id,
        title,
        main: /^(1|BASE_APPLICATION)$/.test(/\sty=(\w+)/.exec(block)?.[1] ?? ''),
        frame: rectAfter(String.raw`\s(?:mFrame|frame)=`, block),
        secure: hex ? (parseInt(hex, 16) & FLAG_SECURE) !== 0 : /\bSECURE\b/.test(flags),
      };
    });
}

export async function readWindowList(shell: Shell): Promise<ListedWindow[]> {
  return parseWindowList(await readText(shell, 'dumpsys window windows'));
}
