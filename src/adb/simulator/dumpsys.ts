import { present } from '../../core/lists';
import type { Desktop } from './desktop';
import type { Settings } from './settings';
import { DENSITY, HEIGHT_PX, pixelsOf, WIDTH_PX, type Box } from './widget';
import { appBox, DIALOG_BOX, displayBox, KEYBOARD_BOX } from './windows';

const INNER_DISPLAY = '4619827259835600001';
export const COVER_DISPLAY = '4619827259835600002';

/** What `dumpsys` prints, in the shape of the Android version that `settings.sdk` names. */
export function dumpsys(
  [service, topic = '']: string[],
  desktop: Desktop,
  settings: Settings,
): string {
  const { sdk, locked, keyboard, secure, folded, dialog, split, userId, displayScale } = settings;
  const { front, activity } = desktop;
  const { right: width, bottom: height } = pixelsOf(displayBox(settings), displayScale);
  const size = `${width}x${height}`;
  const base = displayScale === 1 ? '' : ` base=${size} ${DENSITY * displayScale}dpi`;
  const frame = (box: Box): string => {
    const { left, top, right, bottom } = pixelsOf(box, displayScale);
    return `[${left},${top}][${right},${bottom}]`;
  };
  const record = `ActivityRecord{5e1f0a2 u${userId} ${front}/${activity}${sdk === 33 ? '}' : ''} t12}`;
  const appWindow = `Window{7b3c9d1 u${userId} ${front}/${front}${activity}}`;
  const dialogWindow = appWindow.replace('7b3c9d1', '44d0e5a');
  const shade = `Window{2a8e4f6 u0 ${sdk < 30 ? 'StatusBar' : 'NotificationShade'}}`;
  const focus = [
    `  mCurrentFocus=${locked ? shade : dialog ? dialogWindow : appWindow}`,
    `  mFocusedApp=${sdk < 29 ? `AppWindowToken{91c7 token=Token{40de ${record}}}` : record}`,
  ];
  const flags =
    sdk < 28 ? `#8181${secure ? 2 : 0}100` : `LAYOUT_IN_SCREEN${secure ? ' SECURE' : ''}`;
  const window = (
    name: string,
    index: number,
    [word, code]: [string, number],
    box: Box,
  ): string[] => [
    `  Window #${index} ${name}:`,
    `    mAttrs={(0,0)(fillxfill) ty=${sdk < 28 ? code : word}\n      fl=${flags}}`,
    sdk < 31
      ? `    mFrame=${frame(box)}`
      : `    Frames: parent=${frame(displayBox(settings))} frame=${frame(box)}`,
  ];
  const viewport = (id: number, physical: string): string =>
    `DisplayViewport{type=INTERNAL, valid=true, displayId=${id}, uniqueId='local:${physical}', logicalFrame=Rect(0, 0 - ${width}, ${height})}`;

  const outputs: Record<string, (string | false)[]> = {
    'window displays': [
      'WINDOW MANAGER DISPLAY CONTENTS (dumpsys window displays)',
      '  Display: mDisplayId=0',
      `    init=${WIDTH_PX}x${HEIGHT_PX} ${DENSITY}dpi${base} cur=${size} app=${size}`,
      ...(sdk >= 29 ? focus : []),
      ...(sdk >= 30
        ? [
            `      * Task{c04b #12 type=standard A=10201:${front} U=0 visible=true mode=${split ? 'multi-window' : 'fullscreen'} sz=1}`,
            `    mAwake=true isKeyguardShowing=${locked}`,
            `        InsetsSource type=${sdk < 34 ? 'ITYPE_IME' : 'ime'} frame=${frame(KEYBOARD_BOX)} visible=${keyboard}`,
          ]
        : []),
    ],
    'window windows': [
      'WINDOW MANAGER WINDOWS (dumpsys window windows)',
      ...(dialog ? window(dialogWindow, 0, ['APPLICATION', 2], DIALOG_BOX) : []),
      ...window(appWindow, Number(dialog), ['BASE_APPLICATION', 1], appBox(settings)),
      ...(sdk < 29 ? focus : []),
    ],
    'activity activities': [`  ResumedActivity: ${record}`, `    mKeyguardShowing=${locked}`],
    'input_method ': [`  mShowRequested=${keyboard} mShowForced=false mInputShown=${keyboard}`],
    'display ': [
      'DISPLAY MANAGER (dumpsys display)',
      folded && `  mViewports=[${viewport(1, INNER_DISPLAY)}, ${viewport(0, COVER_DISPLAY)}]`,
      !folded &&
        `  mViewports=[${viewport(0, INNER_DISPLAY)}${settings.foldable ? `, ${viewport(1, COVER_DISPLAY)}` : ''}]`,
    ],
    [`package ${front}`]: [
      'Packages:',
      `  Package [${front}] (3f9a1c4):`,
      `    codePath=/data/app/${front}-${settings.build}`,
      '    versionCode=7 minSdk=26 targetSdk=35',
      '    versionName=1.4.0',
      '    flags=[ DEBUGGABLE HAS_CODE ALLOW_BACKUP ]',
    ],
  };
  const unknown = service === 'package' ? `Unable to find package: ${topic}` : '';
  return `${present(outputs[`${service} ${topic}`] ?? [unknown]).join('\n')}\n`;
}
