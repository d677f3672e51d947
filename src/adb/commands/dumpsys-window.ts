import { present } from '../../core/lists';
import type { Rect } from '../../core/schema/node';
import { rect, type Size } from '../../core/screen/geometry';
import { readText, type Shell } from '../transport/shell';
import { flagIn, parseActivityRecord, taskMode, type ActivityRecord } from './activity-record';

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
