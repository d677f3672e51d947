import type { Point, Rect } from '../../core/schema/node';
import { contains, distance, point, rect, sizeOf, type Size } from '../../core/screen/geometry';
import { drag, press, type Gesture } from '../../core/screen/gesture';
import type { ListedWindow } from '../commands/dumpsys-window';
import type { PanelPoint, Stroke } from '../commands/getevent';
import type { PhoneState } from '../commands/phone-state';

/** Android's touch slop. A finger that stays within it has not moved. */
const SLOP_DP = 8;
const BACK_TRAVEL_DP = 24;
/** For an Android that does not print where its bars are. */
const USUAL_DP = { statusBar: 24, buttonBar: 48, gestureBar: 16, backEdge: 24 };
/** A floating keyboard reports only a strip at the bottom, wherever it is. */
const LEAST_KEYBOARD_SHARE = 0.15;
/** The titles of an app's menus, which name no package. */
const POPUP = /^(PopupWindow:|Pop-Up Window)/;

/** What is known of the phone around one touch. */
export interface Surroundings {
  packageName: string;
  /** Whether the phone is navigated by gestures, and not by buttons. */
  gestural: boolean;
  /** As last read before the finger landed. */
  before: PhoneState;
  /** Asked for as it landed. */
  during: PhoneState;
  window?: ListedWindow;
}

/** `side-button` is Back or Recents: vendors put them either way round. */
export type Meaning = Gesture | 'side-button' | 'typing' | 'dropped';

/** @param rotation in quarter turns */
export function displayPoint([x, y]: PanelPoint, rotation: number, size: Size): Point {
  const turns: PanelPoint[] = [
    [x, y],
    [y, 1 - x],
    [1 - x, 1 - y],
    [1 - y, x],
  ];
  const [across, down] = turns[rotation] ?? [x, y];
  return point(across * size.width, down * size.height);
}

export function showsApp(state: PhoneState, packageName: string): boolean {
  const shade = state.facts.systemUiKind === 'notification_shade';
  return state.packageName === packageName && !state.locked && !shade;
}

/** True too if a keyboard is up and Android does not say where. */
function mayBeOnKeyboard({ facts, keyboardFrame }: PhoneState, at: Point): boolean {
  if (facts.systemUiKind !== 'ime') return false;
  const least = (facts.heightPx ?? 0) * LEAST_KEYBOARD_SHARE;
  return !keyboardFrame || sizeOf(keyboardFrame).height < least || contains(keyboardFrame, at);
}

function isOnSideButton(bar: Rect, at: Point): boolean {
  const { width, height } = sizeOf(bar);
  const along =
    width > height ? (at.xInWindow - bar.left) / width : (at.yInWindow - bar.top) / height;
  const fromMiddle = Math.abs(along - 0.5);
  return fromMiddle > 0.12 && fromMiddle < 0.4;
}

/** What a stroke did. A gesture's points are multiplied by `scale`. */
export function interpret(stroke: Stroke, around: Surroundings, scale: number): Meaning {
  const { packageName, before, during, window } = around;
  const { widthPx: width, heightPx: height, densityDpi = 160 } = during.facts;
  const { rotation, focusTitle = '', bars } = during;
  if (!showsApp(before, packageName) || !showsApp(during, packageName)) return 'dropped';
  if (!width || !height || rotation === undefined || rotation !== before.rotation) return 'dropped';
  const points = stroke.points.map((each) => displayPoint(each, rotation, { width, height }));
  const [from] = points;
  const to = points.at(-1);
  if (!from || !to) return 'dropped';

  const dp = densityDpi / 160;
  const still = points.every((each) => distance(from, each) <= SLOP_DP * dp);
  const gestural = around.gestural || Boolean(bars?.backEdge);
  const usualBar = (gestural ? USUAL_DP.gestureBar : USUAL_DP.buttonBar) * dp;
  const navigationBar = bars ? bars.navigation : rect(0, height - usualBar, width, height);
  const statusBar = bars ? bars.status : rect(0, 0, width, USUAL_DP.statusBar * dp);
  if (navigationBar && contains(navigationBar, from))
    return !gestural && still && isOnSideButton(navigationBar, from) ? 'side-button' : 'dropped';
  if (mayBeOnKeyboard(before, from) || mayBeOnKeyboard(during, from)) return 'typing';
  if (statusBar && contains(statusBar, from)) return 'dropped';
  // A system prompt takes the focus while the app stays in front.
  if (!focusTitle.startsWith(`${packageName}/`) && !POPUP.test(focusTitle)) return 'dropped';
  // An app's own PIN pad is no keyboard, but its window is usually secure.
  if (window?.secure) return 'dropped';

  const edge = gestural ? (bars?.backEdge ?? USUAL_DP.backEdge * dp) : 0;
  const across = to.xInWindow - from.xInWindow;
  const inwards = from.xInWindow < edge ? across : from.xInWindow > width - edge ? -across : 0;
  if (inwards > Math.max(BACK_TRAVEL_DP * dp, Math.abs(to.yInWindow - from.yInWindow)))
    return { action: 'back' };

  const shared = during.facts.windowMode !== 'FULLSCREEN';
  if (shared && !(window?.frame && contains(window.frame, from))) return 'dropped';
  const scaled = ({ xInWindow: x, yInWindow: y }: Point): Point =>
    point(Math.round(x * scale), Math.round(y * scale));
  if (still) return press(scaled(from), stroke.ms);
  // Replayed as a straight line, a drag that came back to its start would be a press.
  return distance(from, to) > SLOP_DP * dp ? drag(scaled(from), scaled(to), stroke.ms) : 'dropped';
}
